"""The wording of boilerplate, as patterns listed under what they find.

A rule belongs here only if it is a convention that many publishers follow. One site's template
does not. Those that can also match real prose are set apart at the end.
"""

_PICTURE = r"(?:photo(?:graph)?|image|picture|illustration|graphic|video|footage|screenshot)s?"
_AGENCY = (
    r"(?:AP|AFP|EPA|PA|Reuters|REUTERS|Getty(?: Images)?|Bloomberg|Associated Press|iStock"
    r"|Shutterstock|Alamy|Flickr|Unsplash|Wikimedia Commons)"
)
_NETWORK = r"(?:twitter|facebook|instagram|linkedin|pinterest|youtube|tiktok|whatsapp|social media)"
_STORY = r"(?:story|article|report|post|piece|item|page)"
_AUTHOR = r"[A-Z][\w'’-]+, (?:[A-Z]\.[ -]?){0,2}[A-Z]\."

Rules = dict[str, tuple[str, ...]]

# A button or a label that scraping has run into the start of a paragraph.
LABEL = (
    r"(?:(?:Advertisement|ADVERTISEMENT|(?:Story|Article) [Cc]ontinue[sd] [Bb]elow"
    r"|Skip to (?:main )?content)\s+(?=[A-Z\"“]))+"
)

# These hold in print too. All the rest are for the web alone.
PRINT_STARTS: Rules = {
    "caption": (
        r"(?:Fig(?:ure|\.)|FIG(?:URE|\.)|Table|TABLE|Chart|Exhibit|Plate) [A-Z]?\d+(?:\.\d+)?[a-z]?"
        r"(?:[:.](?!\d)| [-–—|]| [A-Z][a-z])",
    ),
    "entry in a list of references": (
        rf"(?:\[\d+\] )?(?:{_AUTHOR},? (?:& |and )?){{1,12}}(?:et al\.,? )?"
        r"\(?(?:19|20)\d\d[a-z]?(?:\)?\.|\)) [A-Z'‘\"“]",
        rf"\[\d+\] (?:(?:[A-Z]\. ?){{1,3}}[A-Z][\w'’-]+(?:[,.]| and| et al)|{_AUTHOR})"
        r".*\b(?:19|20)\d\d\b",
    ),
}

PARAGRAPH_STARTS: Rules = {
    "caption": (
        rf"(?i:(?:(?:file|featured|lead|top|media) )?{_PICTURE}"
        r"(?: (?:credits?|caption|source))? ?:)",
        rf"(?i:(?:{_PICTURE}|media) (?:copyright|caption|credit|courtesy|playback)\b|caption ?:)",
        r"(?i:(?:enlarge|view|expand|hide|show) (?:this |full )?(?:image|photo|caption|gallery)\b)",
        rf"(?i:{_PICTURE}) (?:by|via|provided by) [A-Z]|Pictured(?: \w+)?[:,]",
        r"FILE(?: PHOTO)? ?[-–—:]|In this (?:[\w.,]+ ){1,5}(?:file )?photo\b",
        r"(?:In t|T)his (?:[\w.,]+ ){0,5}(?:photo|image|picture|frame grab),? "
        r"(?:taken|released|provided|made|from|courtesy|shows)\b",
    ),
    "note from the newsroom": (
        rf"(?i:(?:correction|clarification|updated?)\b[^:]{{0,25}}: .{{0,40}}\bthis {_STORY}\b)",
        r"(?:[A-Z][\w.'’-]+ ){2,3}is an? (?:[\w-]+ ){0,3}(?:reporter|writer|correspondent|editor) "
        r".{0,300}(?:(?:[Ff]ollow|[Rr]each|[Ee]-?mail|[Cc]ontact) h(?:im|er)|can be reached)\b",
        r"[(\[]?(?i:editor.s note|eds|note to (?:readers|editors))[:,] ",
        r"[(\[]?(?i:(?:additional )?reporting|writing|editing|edited|compiled) (?i:by|from) [A-Z]",
    ),
    "copyright notice": (
        r"[(\[]*(?:(?i:copyright) ?(?:©|\([cC]\))? ?|© ?|\([cC]\) ?)(?:19|20)\d\d\b|©",
    ),
    "buttons": (rf"(?i:(?:(?:share|tweet|pin|e-?mail|print|{_NETWORK})\W*){{3,}})\Z",),
    "pointer to another page": (
        r"(?i:related(?: (?:stor|art|cov|con|vid|link|read|news|post)\w+)?|also read"
        r"|read (?:more|next|also)|you m(?:ight|ay) also like|don.t miss|most (?:read|popular)"
        r"|up next|must[- ]read|filed under) ?[:|»>]",
        r"(?:READ|WATCH|LISTEN|MORE|GALLERY|SEE ALSO)(?: [A-Z]+){0,2} ?:",
    ),
}

PARAGRAPH_ENDS: Rules = {
    "picture credit": (
        rf"[(\[](?:[^()\[\]]{{0,40}} )?(?i:{_PICTURE}|credit)(?: (?i:credit))?"
        r"(?::|/| by| via| courtesy)[^()]*[)\]]?(?: [A-Z ,]+)?(?: \([^()]+\))?\Z",
        rf"[\w.] ?/ ?(?:[\w -]{{0,30}}/)?{_AGENCY}\)?\Z",
        rf"\b(?:REUTERS|AP Photo|AFP PHOTO) ?/|\({_AGENCY}\)\Z|Getty Images\Z",
        r"\((?:[A-Z][\w.'’-]+ ){1,3}[A-Z][\w'’-]+ ?/ ?(?:for )?(?:[A-Z][\w.-]* ?){1,5}\)\Z",
        r"(?:Photo(?:graph(?:er)?)?|Credit|Image|Picture): [^.]{3,60}\Z",
    ),
    "embedded post": (r"\(@\w+\) \w+ \d\d?, \d{4}\Z",),
}
ENDING_CLUES = ("/", ")", "]", ":", "Getty")
"""Whatever a rule for a paragraph's end matches holds one of these."""

# These ignore case.
SENTENCE_STARTS: Rules = {
    "consent": (
        r"(?:we|this (?:web)?site|our (?:web)?site)(?: and our partners)? uses? cookies",
        r"we and our (?:\d+ )?partners (?:store|process|use) .{0,80}\b(?:device|cookies|personal)",
        r"by (?:continuing|clicking|signing up|subscribing|submitting|using (?:this|our))"
        r"\b.{0,80}\byou\b",
    ),
    "prompt to subscribe": (
        r"(?:sign ?up|subscribe)\b.{0,60}\b(?:our|daily|morning|weekly) .{0,30}\bnewsletters?\b",
        r"(?:sign ?up|subscribe|register|log ?in|sign in)\b.{0,20} to (?:keep|continue) reading",
        r"(?:support|donate to) (?:our|independent|local|quality) (?:journalism|news|reporting)",
        r"already a subscriber\b",
    ),
    "prompt to follow or share": (
        rf"(?:follow|like) (?!the |these |an? ).{{0,80}}?(?:\bon {_NETWORK}|@\w)",
        rf"share (?:this {_STORY}|(?:this )?(?:on|via) {_NETWORK})",
    ),
    "advertisement": (
        r"advertisement\W*\Z",
        rf"{_STORY} continues (?:below|after)(?: (?:this |the )?ad\w*)?\W*\Z",
    ),
    "note from the newsroom": (
        rf"this (?:material|content|{_STORY}) (?:may not be|(?:originally|first) appeared"
        r"|(?:was|has been) (?:updated|corrected|amended|(?:originally |first |re)published))",
        rf"(?:a|an earlier|a previous) version of this {_STORY}",
        r"(?:to )?contact the (?:reporter|editor|author|writer)s?\b",
        r"we may (?:earn|receive) (?:a |an affiliate )?commission",
        r"the (?:views|opinions) expressed (?:here|in this|are)",
    ),
    "copyright notice": (r"all rights reserved", r"(?:copyright|©|\(c\))\W{0,5}(?:19|20)\d\d\b"),
}

# Anywhere in a sentence. Each is tried only on one that holds its key, which is far quicker.
SENTENCE_HOLDS = {
    "contributed": r"contributed (?:to th(?:is|e) (?:report|story|article)|reporting)\b",
    "eserved": r"(?i:all rights reserved)",
    "here": r"(?i:\b(?:click|tap) here\b)",
    "can be ": r"can be (?:reached|contacted|followed) (?:at|on|by|via) .{0,40}(?:@|http|\.com)",
    "inbox": r"(?:straight|delivered|direct(?:ly)?|sent|news) (?:to|in) your inbox",
    "browser": r"(?:disabled|enabled|unsupported) in your browser",
}

# Aggressive rules. On a web page these are nearly always furniture, but a manual or a notice may
# say the same in earnest: "Recommended action: boil the water", "Register now to vote". So
# they apply only to a web page, or to a text in which one of the rules above has found something.

AGGRESSIVE_PARAGRAPH_STARTS: Rules = {
    "pointer to another page": (
        r"(?i:related|see also|also (?:see|read)|read (?:more|next|also)|more (?:on|from)"
        r"|recommended|you m(?:ight|ay) also like|don.t miss|most (?:read|popular)|trending"
        r"|up next|must[- ]read|filed under|tags)(?: [\w']+){0,3} ?[:|»>]",
        r"(?:Read|Watch|Listen|Gallery|Slideshow|Sources?|READ|WATCH|LISTEN|MORE|ALSO|GALLERY|SEE)"
        r"(?: [A-Z]+){0,2} ?:",
        r"(?:Related|RELATED) [A-Z'‘][^.]*\Z",
    ),
    "address": (r"(?:[\w ]{1,20}: ?)?(?:https?://\S+|www\.\S+|[^\s@]*@\S+)\Z",),
    "aside in brackets": (r"\[[^\[\]]{1,80}\]\Z|\([A-Z][A-Z .,]{3,80}\)\Z",),
}

AGGRESSIVE_PARAGRAPH_ENDS: Rules = {
    "picture credit": (r"\.['\"”’]? \([A-Z][a-z]+(?: [A-Z]\.)? [A-Z][a-z]+\)\Z",),
}

AGGRESSIVE_SENTENCE_STARTS: Rules = {
    "prompt to subscribe": (
        r"(?:sign ?up|subscribe|register|log ?in|sign in)(?: (?:now|today|here|below)\b|\W*\Z"
        r"| (?:for|to) (?:our|get|receive|read|continue|comment|view)\b"
        r"| (?:for|to) .*\b(?:newsletters?|e-?mails?|alerts|updates|briefing|podcast|channel)\b)",
        r"(?:get|download|receive|want) (?:our|the latest|breaking|more|all the) .{0,80}"
        r"\b(?:inbox|newsletter|app|alerts|news|updates)\b",
        r"already a member\b",
        r"thanks? (?:you )?for (?:subscribing|signing up|registering)",
        r"you (?:must be logged|agree to receive|(?:may|can) (?:opt.out|unsubscribe))",
    ),
    "prompt to follow or share": (
        r"(?:follow|like|find|join|connect with|contact|reach|e-?mail|tweet) .{0,80}?"
        rf"(?:\bon {_NETWORK}|@\w|{_NETWORK}\.com)",
        r"follow (?:us|our|.{0,40}\bupdates)\b",
        rf"share (?:this(?: {_STORY}|\W*\Z| on| with)|(?:on|via|to) (?:{_NETWORK}|e-?mail))",
        r"(?:leave|post|add) a (?:comment|reply)\W*\Z|(?:tell|let) us .{0,40}\bcomments\b",
    ),
    "prompt to read on": (
        r"(?:click|tap|head|go) (?:here|below) (?:to|for)\b",
        r"(?:read|see|learn|find out|view) "
        rf"(?:more(?:\W*\Z| (?:at|here|from|of h[ie]|on this))|the full {_STORY})",
        r"(?:read|watch(?! out)|listen|see|view|check out) .{0,100}\b(?:here|below|above)\W*\Z",
        r"(?:continue|keep) reading(?:\W*\Z| (?:below|at|on)\b)",
        r"for (?:more|further|the latest)\b.{0,80}\b(?:visit|click|follow|go to|e-?mail)\b",
    ),
    "browser setting": (
        r"(?:enable|turn on|disable) (?:javascript|cookies|your ad ?blocker)",
        r"your browser (?:does|is)",
    ),
}
