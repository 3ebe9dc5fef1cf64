"""Signs of who is speaking that need no parse: the writer, or someone whom the writer reports."""

import re

from casum.languages.english.words import REPORTING, SAID, verbs
from casum.languages.language import Speech

_SAID = "|".join(sorted(SAID))
# "Findings reported in the papers:" leads to facts, not to someone's words.
_QUOTING = REPORTING - verbs("report confirm reveal")
# Without a parse, the other forms can't be told from nouns such as "notes".
_QUOTED = "|".join(sorted(verb for verb in _QUOTING if verb.endswith(("ed", "ing"))))
_WRITING = (
    r"(?:statement|letter|e-?mail|message|post|tweet|memo|note|speech|reply|response|apology"
    r"|transcript|excerpt|extract|remarks|testimony)"
)
_LEAD_IN = re.compile(
    rf"""\b(?:
      (?<!\bI\s)(?<!\b[Ww]e\s)(?<![Tt]hat\sbeing\s)(?<!^That\s)(?<!\.\sThat\s)
      (?: (?!told)(?:{_SAID})|wrote|writes|explains|reads?|tweeted|tweets|tweeting
        | replied|replies|responded|answered|declared|declares|claimed|claiming|alleged
        | alleges|alleging|argued|argues|insisted|insists|warned|warns|testified
        | commented|remarked|recalled|complained|admitted|asserted|shouted|went\son
        | puts?\sit(?:\sthis\sway)?
        | (?:s?he|[Ii]t|She|He|which|(?:[Tt]he|[Hh]is|[Hh]er)\s\w+|{_WRITING})\s(?:states|claims)
        | (?<!was\s)(?<!were\s)(?<!been\s)
          (?:{_QUOTED}|adds|continued|continues|concluded|concludes|posted|began) )
      (?:,?\s(?:in|on|at|to|of|as|about|after|before|during|from|via|with|under|last|this|later
        |earlier|back|online|yesterday|today|\w+day|\w+ly|the\sfollowing(?=:))\b
        (?:(?!\sthat\s)[^:]){{0,80}})?
    | (?<!\bI\s)(?:told|tells|telling)(?:\s[^\s:]+){{1,10}}
    | [Aa]ccording\sto(?:\s[^\s:,]+){{1,8}}
    | (?:following|this|full|an?|the|his|her|its|their|(?![Ee]ditor)\w+['’]s)\s(?:\w+\s)?{_WRITING}
      (?:,?\s(?:in|on|from|by|to|of|below|follows|is|was)\b[^:]{{0,50}})?
    ):\Z""",
    re.VERBOSE,
)
_IN_FULL = re.compile(rf"\bin full\b|\bfull (?:text|{_WRITING})")
# All that may stand outside a forwarded message for it to be the document still.
_COVER_NOTE = re.compile(
    r"\W*(?:(?:fyi|(?:please )?see below|(?:begin )?(?:forwarded|original) message"
    r"|on\s[^:]{0,40}\d.{0,120}\swrote:)\W*)+",
    re.IGNORECASE | re.DOTALL,
)

SPEECH = Speech(
    first_person=re.compile(r"\b(?:I|i|[Mm][ey]|[Ww]e|[Oo]ur|[Yy]our?)\b"),
    reported=re.compile(rf"\b(?:{_SAID}|wrote|[Aa]ccording to)\b"),
    opinion=re.compile(
        r"\b(?:i|we|my|our|me|you|very|too|really|great|good|nice|bad|poor|excellent|love|easy)\b",
        re.IGNORECASE,
    ),
    attribution=re.compile(
        r",?\s+(?:[\w.'’-]+,?\s+){0,8}?"
        rf"(?:{_SAID}|{_QUOTED}|wrote|writes|reads?|according)\b"
    ),
    lead_in=_LEAD_IN,
    in_full=_IN_FULL,
    cover_note=_COVER_NOTE,
)
