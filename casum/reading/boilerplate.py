"""What a page says about itself rather than its subject: captions, credits, prompts, notices."""

import re

from casum.reading.head import is_byline, is_date_line
from casum.reading.layout import has_inner_stop, is_finished

_LONGEST = 1_200
"""A longer paragraph is more likely a whole story than one caption or notice."""


def _any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(f"(?:{pattern})" for pattern in patterns), re.DOTALL)


_PICTURE = r"(?:photo(?:graph)?|image|picture|illustration|graphic|video|footage|screenshot)s?"
_AGENCY = (
    r"(?:AP|AFP|EPA|PA|Reuters|REUTERS|Getty(?: Images)?|Bloomberg|Associated Press|iStock"
    r"|Shutterstock|Alamy|Flickr|Unsplash|Wikimedia Commons)"
)
_NETWORK = (
    r"(?:twitter|facebook|instagram|linkedin|pinterest|youtube|tiktok|whatsapp|social\ media)"
)
_STORY = r"(?:story|article|report|post|piece|item|page)"
_AUTHOR = r"[A-Z][\w'’-]+, (?:[A-Z]\.[ -]?){0,2}[A-Z]\."
_PLEASE = r"(?:(?:please|and|or|also|you\ can(?:\ also)?|be\ sure\ to|don.t\ forget\ to),?\ )?"

# Buttons and labels that scraping has run into the start of a paragraph.
_LABEL = re.compile(
    r"(?:(?:Advertisement|ADVERTISEMENT|(?:Story|Article) [Cc]ontinue[sd] [Bb]elow"
    r"|Continue reading the main story|Skip to (?:main )?content)\s+(?=[A-Z\"“]))+"
)

_PARAGRAPH_STARTS = _any_of(
    # Pointers to other pages
    r"(?i:related|see also|also (?:see|read)|read (?:more|next|also)|more (?:on|from)|recommended"
    r"|you m(?:ight|ay) also like|don.t miss|most (?:read|popular)|trending|up next|must[- ]read"
    r"|read or share|information from|on the (?:net|web)|filed under|tags)(?: [\w']+){0,3} ?[:|»>]",
    r"(?:Read|Watch|Listen|Gallery|Slideshow|Sources?|READ|WATCH|LISTEN|MORE|ALSO|GALLERY|SEE)"
    r"(?: [A-Z]+){0,2} ?:",
    r"(?:Related|RELATED) [A-Z'‘][^.]*\Z",
    r"(?:JUST WATCHED|MUST WATCH|Story [Hh]ighlights|CLOSE) (?:[A-Z\"']|\d)",
    rf"(?i:more from (?:this|our) \w+|(?:(?:share|tweet|pin|e-?mail|print|{_NETWORK})\W*){{3,}})\Z",
    # Captions, slides and playlists
    rf"(?i:(?:(?:file|featured|lead|top|media) )?{_PICTURE}(?: (?:credits?|caption|source))? ?:"
    rf"|(?:{_PICTURE}|media) (?:copyright|caption|credit|courtesy|playback)\b|caption ?:"
    rf"|(?:enlarge|view|expand|hide|show) (?:this |full )?(?:image|photo|caption|gallery)\b)",
    rf"(?i:{_PICTURE}) (?:by|via|provided by) [A-Z]|Provided by [A-Z]|Pictured(?: \w+)?[:,]",
    r"(?:Fig(?:ure|\.)|FIG(?:URE|\.)|Table|TABLE|Chart|Exhibit|Plate) [A-Z]?\d+(?:\.\d+)?[a-z]?"
    r"(?:[:.](?!\d)| [-–—|]| [A-Z][a-z])",
    r"FILE(?: PHOTO)? ?[-–—:]|(?:[A-Z][A-Z\d ,]{5,60} - )?(?:In t|T)his (?:[\w.,]+ ){0,5}"
    r"(?:photo|image|picture|frame grab),? (?:taken|released|provided|made|from|courtesy|shows)\b",
    r"In this (?:[\w.,]+ ){1,5}(?:file )?photo\b",
    r"A (?:still|handout|file|combination) (?:image|photo)",
    r"(?!9/11)\d{1,2}/\d\d (?=.{150})[A-Z'‘\"][^.]{10,200}[a-z'’] [A-Z]",
    r"(?:(?:Image|Photo|Slide) )?\d+ of \d+[.:] [A-Z]",
    r"\d:\d\d (?![AP]\.?M|[A-Z]{1,3}T\b)[A-Z][^.]*(?:\. [^.]*)?(?<![.?!])\Z",
    # Entries in a list of references
    rf"(?:\[\d+\] )?(?:{_AUTHOR},? (?:& |and )?){{1,12}}(?:et al\.,? )?"
    r"\(?(?:19|20)\d\d[a-z]?(?:\)?\.|\)) [A-Z'‘\"“]",
    rf"\[\d+\] (?:(?:[A-Z]\. ?){{1,3}}[A-Z][\w'’-]+(?:[,.]| and| et al)|{_AUTHOR})"
    r".*\b(?:19|20)\d\d\b",
    # Notes from the newsroom
    rf"(?i:(?:correction|clarification|updated?)\b[^:]{{0,25}}: .{{0,40}}\bthis {_STORY}\b)",
    r"(?:[A-Z][\w.'’-]+ ){2,3}is an? (?:[\w-]+ ){0,3}(?:reporter|writer|correspondent|editor) "
    r".{0,300}(?:(?:[Ff]ollow|[Rr]each|[Ee]-?mail|[Cc]ontact) h(?:im|er)|can be reached)\b",
    r"[(\[]?(?i:editor.s note|for the record|eds|note to (?:readers|editors))[:,] ",
    r"[(\[]?(?i:(?:additional )?reporting|writing|editing|edited|compiled|with assistance)"
    r" (?i:by|from) [A-Z]",
    r"\[[^\[\]]{1,80}\]\Z|\([A-Z][A-Z .,]{3,80}\)\Z",
    r"[(\[]*(?:(?i:copyright) ?(?:©|\([cC]\))? ?|© ?|\([cC]\) ?)(?:19|20)\d\d\b|©",
    # Page templates: sign-up boxes, weather boxes, notes by web archives
    r"Newsletter [Ss]ign[- ]?[Uu]p",
    r"(?:[^.]{1,120}\. ){1,3}(?:Low|High) (?:near |around )?-?\d+F\. Winds? ",
    r"(?:This|These) (?:\S+ )?crawls? (?:was|were|is|are) (?:part of|run|started|performed)",
)

_PARAGRAPH_ENDS = _any_of(
    # Picture credits
    rf"[(\[](?:[^()\[\]]{{0,40}} )?(?i:{_PICTURE}|credit)(?: (?i:credit))?"
    r"(?::|/| by| via| courtesy)[^()]*[)\]]?"
    r"(?: [A-Z ,]+)?(?: \([^()]+\))?\Z",
    rf"[\w.] ?/ ?(?:[\w -]{{0,30}}/)?{_AGENCY}\)?\Z",
    rf"\b(?:REUTERS|AP Photo|AFP PHOTO) ?/|\({_AGENCY}\)\Z",
    r"\((?:[A-Z][\w.'’-]+ ){1,3}[A-Z][\w'’-]+ ?/ ?(?:for )?(?:[A-Z][\w.-]* ?){1,5}\)\Z",
    r"\.['\"”’]? \([A-Z][a-z]+(?: [A-Z]\.)? [A-Z][a-z]+\)\Z",
    r"(?:Photo(?:graph(?:er)?)?|Credit|Image|Picture): [^.]{3,60}\Z",
    r"Getty Images\Z|View Full Caption",
    # Embedded posts, teasers and media players
    r"\(@\w+\) \w+ \d\d?, \d{4}\Z",
    r"[a-z] Read [Mm]ore(?: ?[»>…]|\.\.\.)?\Z|HTML5 video|loading video",
)
_INNER_CREDIT = re.compile(rf"\. \| [^|/]{{3,40}}/{_AGENCY}\b")
_ENDING_CLUES = ("/", ")", "]", ":", "Getty", "Caption", "ead ", "video")

_SENTENCE_STARTS = re.compile(
    rf"""[(\[]?{_PLEASE}(?:
    # Prompts to subscribe, follow, share, click or read on
      (?:sign\ ?up|subscribe|register|log\ ?in|sign\ in)
        (?:\ (?:now|today|here|below)\b
          |\ (?:for|to)\ (?:our|get|receive|read|continue|comment|view)\b
          |\ (?:for|to)\ .*\b(?:newsletters?|e-?mails?|alerts|updates|briefing|podcast|channel)\b
          |\W*\Z)
    | (?:follow|like|find|join|connect\ with|contact|reach|e-?mail|tweet)\ .{{0,80}}?
        (?:\bon\ {_NETWORK}|@\w|{_NETWORK}\.com)
    | follow\ (?:us|our|.{{0,40}}\bupdates)\b
    | share\ (?:this(?:\ {_STORY}|\W*\Z|\ on|\ with)|(?:on|via|to)\ (?:{_NETWORK}|e-?mail))
    | (?:click|tap|head|go)\ (?:here|below)\ (?:to|for)\b | scroll\ down\ for
    | (?:read|see|learn|find\ out|view)
        \ (?:more(?:\W*\Z|\ (?:at|here|from|of\ h[ie]|on\ this))|the\ full\ {_STORY})
    | (?:read|watch(?!\ out)|listen|see|view|check\ out)\ .{{0,100}}\b(?:here|below|above)\W*\Z
    | (?:continue|keep)\ reading(?:\W*\Z|\ (?:below|the\ main|at|on)\b)
    | (?:watch|listen|tune\ in)\ .{{0,60}}(?:\ [ECP]T\b|podcasts\b)
    | (?:get|download|receive|want)\ (?:our|the\ latest|breaking|more|all\ the)\ .{{0,80}}
        \b(?:inbox|newsletter|app|alerts|news|updates)\b
    | (?:support|donate\ to)\ (?:our|independent|local|quality)\ (?:journalism|news|reporting)
    | (?:have|got)\ a\ (?:news\ )?(?:tip|story)\b | create\ (?:an|a\ free)\ account\ (?:for|to)\b
    | become\ a\ (?:member|subscriber|supporter)\ (?:today|now|for\ (?:just|only|as\ little))\b
    | (?:send|e-?mail|share)\ (?:us\ )?your\ (?:stor|tip|question|photo|comment).{{0,80}}@
    | have\ you\ been\ affected(?:\ by\ (?:this|the\ issues)\b.{{0,40}})?\?
    | already\ a\ (?:subscriber|member)\b
    | (?:leave|post|add)\ a\ (?:comment|reply)\W*\Z | (?:tell|let)\ us\ .{{0,40}}\bcomments\b
    | (?:to\ )?contact\ the\ (?:reporter|editor|author|writer)s?\b
    | for\ (?:more|further|the\ latest)\b.{{0,80}}\b(?:visit|click|follow|go\ to|e-?mail|pick\ up)\b
    # Forms, errors and consent
    | (?:enable|turn\ on|disable|update|upgrade)
        \ (?:javascript|cookies|your\ (?:ad\ ?blocker|browser))
    | re-?enter\W*\Z | verify\ (?:that\ )?you | invalid\ e-?mail
    | (?:enter|select|confirm)\ (?:your\ (?:e-?mail|password)|a\ (?:valid|country|newsletter))
    | thanks?\ (?:you\ )?for\ (?:subscribing|signing\ up|registering)
    | (?:we|this\ (?:web)?site|our\ (?:web)?site)(?:\ and\ our\ partners)?\ uses?\ cookies
    | we\ and\ our\ (?:\d+\ )?partners\ (?:store|process|use)\ .{{0,80}}
        \b(?:device|cookies|personal)
    | by\ (?:continuing|clicking|signing\ up|subscribing|submitting|using\ (?:this|our))
        \b.{{0,80}}\byou\b
    | you\ (?:must\ (?:enter|select|be\ logged|log\ in)|agree\ to\ receive
        |(?:may|can)\ (?:opt.out|unsubscribe)|(?:have|.ve)\ reached\ your)
    | your\ (?:browser\ (?:does|is)|password\ must|e-?mail\ address\ will
        |subscription\ (?:helps|supports))
    | i\ do\ (?:not\ )?want\ to\ receive\ (?:the\ latest|offers|updates|news)
    | not\ seeing\ the\ video | on\ a\ mobile\ device\? | advertisement\W*\Z
    | {_STORY}\ continues\ (?:below|after)(?:\ (?:this\ |the\ )?ad\w*)?\W*\Z
    | hover\ over\ the\ profile
    # The page on its own making
    | this\ (?:material|content|{_STORY})\ (?:may\ not\ be|(?:was|has\ been)\ (?:updated|corrected
        |amended|featured|(?:originally\ |first\ |re)published)|(?:originally|first)\ appeared)
    | (?:a|an\ earlier|a\ previous)\ version\ of\ this\ {_STORY}
    | we\ may\ (?:earn|receive)\ (?:a\ |an\ affiliate\ )?commission
    | the\ (?:views|opinions)\ expressed\ (?:here|in\ this|are)
    | all\ rights\ reserved | (?:copyright|©|\(c\))\W{{0,5}}(?:19|20)\d\d\b
    )""",
    re.IGNORECASE | re.VERBOSE | re.DOTALL,
)

# Each pattern is tried only on a sentence that holds its clue, which is far quicker.
_SENTENCE_HOLDS = {
    "contributed": r"contributed (?:to th(?:is|e) (?:report|story|article)|reporting)\b",
    "eserved": r"(?i:all rights reserved)",
    "here": r"(?i:\bclick here\b)",
    "can be ": r"can be (?:reached|contacted|followed) (?:at|on|by|via) .{0,40}(?:@|http|\.com)",
    "inbox": r"(?:straight|delivered|direct(?:ly)?|sent|news) (?:to|in) your inbox",
    "browser": r"(?:disabled|enabled|unsupported) in your browser",
    "Tweet": r"\b[Yy]our?\b.*\bTweets?\b|\bTweets?\b.*\byour?\b",
    "timeline": r"\b(?:This|Your) timeline\b.*\byou\b",
    "crawl": r"\b(?:crawl data|this crawl)\b",
    "seed list": r"seed list of [\d,]+ URLs",
}
_HOLDS = {clue: re.compile(pattern, re.DOTALL) for clue, pattern in _SENTENCE_HOLDS.items()}
_ADDRESS = re.compile(r"(?:[\w ]{1,20}: ?)?(?:https?://\S+|www\.\S+|\S*@\S+)")


def label_length(paragraph: str) -> int:
    """How much of the paragraph's start is a stray label such as "Advertisement"."""
    return label.end() if (label := _LABEL.match(paragraph)) else 0


def is_boilerplate_paragraph(paragraph: str) -> bool:
    """Whether all of it is a caption, byline, pointer to another page or the like."""
    if _is_menu(paragraph):
        return True
    if len(paragraph) > _LONGEST:
        return False
    tail = paragraph[-160:]
    return bool(
        _PARAGRAPH_STARTS.match(paragraph)
        or (any(clue in tail for clue in _ENDING_CLUES) and _PARAGRAPH_ENDS.search(tail))
        or ("|" in paragraph and _INNER_CREDIT.search(paragraph, 0, 400))
        or is_byline(paragraph)
        or is_date_line(paragraph)
        or _ADDRESS.fullmatch(paragraph)
    )


def _is_menu(paragraph: str) -> bool:
    """A long run of labels with no sentence in it, as a list of choices leaves behind."""
    if len(paragraph) < 200 or is_finished(paragraph) or paragraph.isupper():
        return False
    words = paragraph[:_LONGEST].split()
    labels = sum(word[0].isupper() or word[0].isdigit() for word in words)
    return labels > 0.4 * len(words) and not has_inner_stop(paragraph) and words.count("the") < 2


def is_boilerplate_sentence(sentence: str) -> bool:
    """Whether it is a prompt, credit or notice. One that is quoted is part of the story."""
    if _SENTENCE_STARTS.match(sentence):
        return True
    for clue, pattern in _HOLDS.items():
        if clue in sentence and (found := pattern.search(sentence)):
            return not any(mark in sentence[: found.start() + 1] for mark in '"“')
    return False
