"""Copies and reprints, found in one pass, so that one story counts once however often it ran."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

_END_WORDS = 5
"""An edited sentence is still known by this many words at its start or at its end."""
_FEW_WORDS = 3
_MOST_HOLDERS = 8
"""How many stories are remembered for one wording. It keeps the search linear."""
_QUOTES = re.compile(r'["“«`‘]')
_AGENCY_LINE = re.compile(r"\A[^()]{0,50}\([a-z ]{2,25}\) ?[-_] ")
_SAME_MARKS = [*((mark, "") for mark in "\"“”«»'‘’`"), ("–", "-"), ("—", "-"), ("--", "-")]


@dataclass(frozen=True)
class Provenance:
    """How a document stands to those before it."""

    source: int
    new: Sequence[int]
    """Which of its sentences the source has not said yet."""
    original: str | None
    """The name of the document that it copies, wholly or nearly."""


@dataclass
class _Story:
    name: str
    size: int
    said: set[str] = field(default_factory=set)


class CopyFinder:
    """The distinct stories among the documents seen so far."""

    def __init__(self) -> None:
        self._stories: list[_Story] = []
        self._whole: dict[str, Provenance] = {}
        self._holders: dict[str, list[int]] = {}

    def add(self, name: str, sentences: Sequence[str], quoted: Sequence[bool]) -> Provenance:
        """Take in a document's body sentences."""
        wordings = [_plain(sentence) for sentence in sentences]
        whole = " ".join(wordings)
        if whole in self._whole:
            return self._whole[whole]
        # Independent reports quote the same people, so quotations are no sign of copying.
        prose = [
            _outline(wording)
            for wording, sentence, inside in zip(wordings, sentences, quoted, strict=True)
            if not inside and not _QUOTES.search(sentence)
        ]
        source = self._reprinted(prose)
        original = None if source is None else self._stories[source].name
        if source is None:
            source = len(self._stories)
            self._stories.append(_Story(name, sum(size for size, _, _ in prose)))
        story = self._stories[source]
        wordings[0] = _AGENCY_LINE.sub("", wordings[0])  # papers cut or change the dateline
        new = [number for number, wording in enumerate(wordings) if wording not in story.said]
        story.said.update(wordings)
        for _, *ends in prose:
            for end in ends:
                holders = self._holders.setdefault(end, [])
                if source not in holders:
                    holders[:] = [*holders[1 - _MOST_HOLDERS :], source]
        self._whole[whole] = Provenance(source, (), name if new else original)
        return Provenance(source, new, original)

    def _reprinted(self, prose: list[tuple[int, str, str]]) -> int | None:
        """The story that shares most of its prose with this document, if there is one."""
        words: Counter[int] = Counter()
        sentences: Counter[int] = Counter()
        for size, first, last in prose:
            for source in {*self._holders.get(first, ()), *self._holders.get(last, ())}:
                words[source] += size
                sentences[source] += 1
        own = sum(size for size, _, _ in prose)
        for source, shared in words.most_common(3):
            enough = sentences[source] >= 2 and shared >= 16 and shared >= own / 4
            if enough and shared >= 0.6 * min(own, self._stories[source].size):
                return source
        return None


def shared_share(old: Sequence[str], new: Sequence[str]) -> float:
    """The share of `new` sentences that start or end as one of the `old` does."""
    # A short sentence has few words to keep, but any two reports share a "the fix took".
    is_template = _plain(old[0]).split()[:_FEW_WORDS] == _plain(new[0]).split()[:_FEW_WORDS]

    def ends(sentence: str) -> set[str]:
        words = _plain(sentence).split()
        size = _FEW_WORDS if is_template and len(words) <= 2 * _END_WORDS else _END_WORDS
        return {" ".join(words[:size]), " ".join(words[-size:])}

    known = set().union(*map(ends, old))
    return sum(not known.isdisjoint(ends(each)) for each in new) / len(new)


def _plain(sentence: str) -> str:
    """Its words without what typesetting changes. Signs stay: -5 is not 5, nor £5 $5."""
    sentence = sentence.lower()
    for mark, plain in _SAME_MARKS:
        if mark in sentence:
            sentence = sentence.replace(mark, plain)
    return " ".join(sentence.split())


def _outline(wording: str) -> tuple[int, str, str]:
    """A sentence's length in words, its start and its end."""
    words = wording.split()
    return len(words), " ".join(words[:_END_WORDS]), " ".join(words[-_END_WORDS:])
