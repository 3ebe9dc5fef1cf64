"""What a page says about itself rather than its subject: captions, credits, prompts, notices."""

import dataclasses
import itertools
import re
from collections.abc import Iterator
from enum import Enum, auto

from casum.document import Block, BlockKind
from casum.languages.english.boundaries import sentence_spans
from casum.reading import boilerplate_rules as rules
from casum.reading.head import is_byline, is_date_line
from casum.reading.layout import has_inner_stop, is_finished

_LONGEST = 1_200
"""A longer paragraph is more likely a whole story than one caption or notice."""


class Origin(Enum):
    """What kind of thing a text came from, which decides the rules that may leave parts out."""

    CELL = auto()
    """Someone's own words, whatever they resemble: no rule applies."""
    OFFICE = auto()
    """Also email: only the conventions of print apply, such as "Figure 2:"."""
    UNKNOWN = auto()
    """Perhaps scraped: the web's rules apply, and the aggressive ones too if those find any."""
    WEB = auto()


def _any_of(table: rules.Rules, before: str = "", flags: int = 0) -> re.Pattern[str]:
    """One pattern for them all, in which each group is named after the reason that it gives."""
    groups = (f"(?P<{name.replace(' ', '_')}>{'|'.join(each)})" for name, each in table.items())
    return re.compile(f"{before}(?:{'|'.join(groups)})", flags | re.DOTALL)


def _reason(found: re.Match[str] | None) -> str | None:
    return found.lastgroup.replace("_", " ") if found and found.lastgroup else None


_PLEASE = r"[(\[]?(?:(?:please|and|or|also|you can(?: also)?|be sure to|don.t forget to),? )?"
_LABEL = re.compile(rules.LABEL)
_PRINT = _any_of(rules.PRINT_STARTS)
_HOLDS = {clue: re.compile(rule, re.DOTALL) for clue, rule in rules.SENTENCE_HOLDS.items()}
_SLIDE = re.compile(r"(?:(?:Image|Photo|Slide) )?(\d{1,3}) ?(?:/|of) ?(\d{1,3}) ")


@dataclasses.dataclass(frozen=True)
class _Rules:
    starts: re.Pattern[str]
    ends: re.Pattern[str]
    sentences: re.Pattern[str]


_SURE = _Rules(
    _any_of(rules.PARAGRAPH_STARTS),
    _any_of(rules.PARAGRAPH_ENDS),
    _any_of(rules.SENTENCE_STARTS, _PLEASE, re.IGNORECASE),
)
_AGGRESSIVE = _Rules(
    _any_of(rules.AGGRESSIVE_PARAGRAPH_STARTS),
    _any_of(rules.AGGRESSIVE_PARAGRAPH_ENDS),
    _any_of(rules.AGGRESSIVE_SENTENCE_STARTS, _PLEASE, re.IGNORECASE),
)


def mark_boilerplate(text: str, blocks: list[Block], origin: Origin) -> list[Block]:
    """The blocks, with whatever is boilerplate in blocks of that kind, each with its reason."""
    if origin is Origin.CELL:
        return blocks
    blocks = [_left_out(block, _convention(text, block)) for block in blocks]
    if origin is Origin.OFFICE:
        return blocks
    marked = _marked(text, _without_banner(text, _without_slides(text, blocks)), _SURE)
    scraped = origin is Origin.WEB or marked != blocks
    return _marked(text, marked, _AGGRESSIVE) if scraped else marked


def _left_out(block: Block, reason: str | None) -> Block:
    if not reason or not block.is_prose:
        return block
    return dataclasses.replace(block, kind=BlockKind.BOILERPLATE, reason=reason)


def _convention(text: str, block: Block) -> str | None:
    if len(words := text[block.start : block.end]) > _LONGEST:
        return None
    if is_byline(words) or is_date_line(words):
        return "byline or date"
    return _reason(_PRINT.match(words))


def _without_slides(text: str, blocks: list[Block]) -> list[Block]:
    """A slideshow counts its captions up to one total: "1/37", "2/37". A recipe's "1/2" doesn't."""
    slides = {n: m for n, b in enumerate(blocks) if (m := _SLIDE.match(text, b.start, b.end))}
    steps = [
        b[2]
        for a, b in itertools.pairwise(slides.values())
        if (int(a[1]) + 1, a[2]) == (int(b[1]), b[2])
    ]
    totals = {total for total in set(steps) if steps.count(total) > 1}
    return [
        _left_out(block, "slideshow") if n in slides and slides[n][2] in totals else block
        for n, block in enumerate(blocks)
    ]


def _without_banner(text: str, blocks: list[Block]) -> list[Block]:
    """No story opens with one long paragraph twice, but a notice that has a folded form does."""
    opening = [text[block.start : block.end] for block in blocks[:2]]
    if len(opening) < 2 or len(opening[0]) < 150 or opening[0] != opening[1] or len(blocks) < 3:
        return blocks
    return [*(_left_out(block, "repeated banner") for block in blocks[:2]), *blocks[2:]]


def _marked(text: str, blocks: list[Block], wording: _Rules) -> list[Block]:
    return [piece for block in blocks for piece in _pieces(text, block, wording)]


def _pieces(text: str, block: Block, wording: _Rules) -> Iterator[Block]:
    """The block, cut wherever its sentences change between boilerplate and prose."""
    if block.is_prose and (label := _LABEL.match(text, *block.span)):
        span = (block.start, block.start + len(label[0].rstrip()))
        yield _left_out(dataclasses.replace(block, span=span), "advertisement")
        block = dataclasses.replace(block, span=(label.end(), block.end))
    whole = block.is_prose and _paragraph_reason(text[block.start : block.end], wording)
    if whole or not block.is_prose:
        yield _left_out(block, whole or None)
        return
    spans = list(sentence_spans(text, *block.span))
    reasons = [_sentence_reason(text[start:end], wording) for start, end in spans]
    if not any(reasons):
        yield block
        return
    dropped = sum(b - a for (a, b), reason in zip(spans, reasons, strict=True) if reason)
    # What little shares a paragraph with a notice, and follows it, is the rest of the notice.
    if reasons[0] and 2 * dropped > block.end - block.start:
        reasons = reasons[:1] * len(spans)
    for reason, run in itertools.groupby(zip(spans, reasons, strict=True), lambda pair: pair[1]):
        edges = [edge for span, _ in run for edge in span]
        yield _left_out(dataclasses.replace(block, span=(edges[0], edges[-1])), reason)


def _paragraph_reason(paragraph: str, wording: _Rules) -> str | None:
    if _is_menu(paragraph):
        return "menu"
    if len(paragraph) > _LONGEST:
        return None
    tail = paragraph[-160:]
    clued = any(clue in tail for clue in rules.ENDING_CLUES)
    return _reason(
        wording.starts.match(paragraph) or (wording.ends.search(tail) if clued else None)
    )


def _is_menu(paragraph: str) -> bool:
    """A long run of labels with no sentence in it, as a list of choices leaves behind."""
    if (
        len(paragraph) < 200
        or is_finished(paragraph)
        or paragraph.isupper()
        or paragraph[-1] == ":"
    ):
        return False
    words = paragraph[:_LONGEST].split()
    labels = sum(word[0].isupper() or word[0].isdigit() for word in words)
    return labels > 0.4 * len(words) and not has_inner_stop(paragraph) and words.count("the") < 2


def _sentence_reason(sentence: str, wording: _Rules) -> str | None:
    """A prompt, credit or notice that is quoted is part of the story."""
    if found := wording.sentences.match(sentence):
        return _reason(found)
    for clue, pattern in _HOLDS.items():
        if clue in sentence and (found := pattern.search(sentence)):
            quoted = any(mark in sentence[: found.start() + 1] for mark in '"“')
            return None if quoted else "notice to readers"
    return None
