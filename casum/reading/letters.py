"""What closes a letter or an email, and is not its message: the signature and legal footer."""

import itertools
import re
from collections.abc import Sequence

from casum.reading.layout import BULLET, is_finished

_SIGN_OFF = re.compile(
    r"(?:(?:with |very )?(?:kind(?:est)?|best|warm(?:est)?|many|all the) )?"
    r"(?:regards|wishes|thanks|best|cheers|sincerely|thank you|thanks again|thanks in advance"
    r"|yours(?: \w+)?|(?:thanks|thank you) (?:and|&) (?:\w+ )?regards|br|warmly|respectfully)"
    r"(?:[,.!]?|, (?-i:[A-Z][\w.]+(?: [A-Z][\w-]+)?))",
    re.IGNORECASE,
)
_DEVICE = re.compile(r"(?:Sent (?:from|with|via) (?:my )?|Get Outlook for )[^.]{2,40}\.?")
# A footer is known by how many of its trade's stock ideas it holds, in whatever order.
_LEGAL_IDEAS = [
    re.compile(idea, re.IGNORECASE)
    for idea in (
        r"\b(?:this|the contents? of this) (?:e-?mail|message|communication|transmission)\b",
        r"confidential|proprietary|disclaimer",
        r"\bprivileged\b",
        r"\bintended (?:solely|only|exclusively|recipient|for the)|\baddressee|named recipient",
        r"\b(?:in error|by mistake)\b",
        r"(?:notify|contact|inform|tell|advise) (?:the sender|us immediately)|delete (?:it|this)\b",
        r"prohibited|unauthori[sz]ed|unlawful|no liability|not necessarily",
        r"\bvirus(?:es)?\b|before printing|consider the environment",
        r"registered (?:in|office|number)|authori[sz]ed and regulated",
        r"company (?:no|number)\b|limited company|\bVAT (?:no|number|reg)",
        r"you (?:are receiving|received) this",
        r"unsubscribe|mailing list",
    )
]
_NAME = re.compile(r"[A-Z][\w'’.-]*(?: [A-Z][\w'’-]*){0,3}")
_LONGEST = 28
"""Lines in a signature."""


def is_legal_footer(paragraph: str) -> bool:
    """Whether it is a notice such as "This email is confidential and intended solely for…"."""
    words = " ".join(paragraph[:1500].split())
    found = [bool(idea.search(words)) for idea in _LEGAL_IDEAS]
    return sum(found) >= (2 if any(found[2:]) and (found[0] or any(found[8:])) else 4)


def footer_start(lines: Sequence[str]) -> int:
    """The line at which the legal notices that end a message start."""
    end = start = len(lines)
    for number in range(len(lines) - 1, max(len(lines) - 80, 0), -1):
        if lines[number].strip() and not lines[number - 1].strip(" \t-_*="):
            paragraph = "\n".join(lines[number:end])
            if is_legal_footer(paragraph):
                start = number
            elif start < len(lines) or len(paragraph) > 200:
                break
            end = number
    return start


def signature(lines: Sequence[str], sender: str | None = None) -> range:
    """The lines of the sign-off and what follows it, short of a postscript.

    "Thanks," is a sign-off if a name follows it, or if no prose does.
    """
    tail = [(n, line.strip()) for n, line in enumerate(lines) if line.strip()][1:][-_LONGEST:]
    end = next((n for n, line in tail if re.match(r"P\.?S\b", line)), len(lines))
    tail = [each for each in tail if each[0] < end]
    start = end
    for number, line in reversed(tail):
        named = sender is not None and line.lstrip("-– ") in (sender, *sender.split()[:1])
        if named or _SIGN_OFF.fullmatch(line) or _DEVICE.fullmatch(line) or line == "--":
            start = number
        elif _is_prose(line):
            break
    for (number, line), (_, below) in itertools.pairwise(tail):
        signed = line.endswith(",") and _SIGN_OFF.fullmatch(line) and _NAME.fullmatch(below)
        is_last = signed and sum(_is_prose(words) for n, words in tail if n > number) <= 2
        if lines[number] == "-- " or (is_last and _is_one_run(lines[number:end])):
            return range(min(start, number), end)
    return range(start, end)


def _is_prose(line: str) -> bool:
    """Names, posts and addresses have few words in lower case."""
    lower = sum(word.islower() and word.rstrip(".,?!").isalpha() for word in line.split())
    return lower >= (2 if is_finished(line) or BULLET.match(line) else 5)


def _is_one_run(lines: Sequence[str]) -> bool:
    """Whether no blank line parts a slogan from the name above it, as one would an afterthought."""
    pairs = itertools.pairwise(lines)
    return not any(_is_prose(line) and not above.strip() for above, line in pairs)
