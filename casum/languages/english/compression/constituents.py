"""Constituency trees: the phrases that they hold, and the cuts that they agree with."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from casum.document import Span
from casum.languages.phrases import DEPTH, Phrase, in_order, trim
from casum.languages.wording import Cut

_CLAUSES = ("S", "SINV", "SQ")
_WITHOUT_JOINTS = re.compile(r"(?:\W*(?:and|or|but)\b)?(.*?)(?:\b(?:and|or|but)\W*)?", re.I)


@dataclass(frozen=True)
class Constituent:
    """A constituent under its Penn Treebank label, or a word under its tag."""

    label: str
    span: Span
    children: tuple["Constituent", ...] = ()

    def walk(self) -> Iterator["Constituent"]:
        yield self
        for child in self.children:
            yield from child.walk()


def agrees(tree: Constituent, sentence: str, cut: Cut) -> bool:
    """Whether what `cut` removes is a constituent, or, as with "Police said", what it leaves."""
    start, end = cut.span
    removed = _WITHOUT_JOINTS.fullmatch(sentence, start, end)
    first, last = trim(sentence, tree.span)
    pieces = [removed.span(1)] if removed else []
    if start <= first:
        pieces.append((end, last))
    if end >= last:
        pieces.append((first, start))
    constituents = {trim(sentence, node.span) for node in tree.walk()}
    return any(trim(sentence, piece) in constituents for piece in pieces)


def tree_phrases(tree: Constituent, sentence: str) -> tuple[Phrase, ...]:
    """The NPs and VPs directly under each main clause, and their parallel sub-phrases."""
    found: list[Phrase] = []

    def add(node: Constituent, kind: str, parent: Phrase | None, depth: int) -> None:
        phrase = Phrase(kind, trim(sentence, node.span), parent)
        found.append(phrase)
        if depth < DEPTH:
            for part in _parallel(node):
                add(part, kind, phrase, depth + 1)

    for clause in _main_clauses(tree):
        for child in clause.children:
            if child.label in ("NP", "VP"):
                add(child, child.label, None, 0)
        if subject := _clausal_subject(clause):
            add(subject, "NP", None, DEPTH)
    return in_order(found)


def _main_clauses(node: Constituent) -> Iterator[Constituent]:
    """The sentence, the clauses that it joins and those that it quotes."""
    if node.label in _CLAUSES:
        yield node
    for child in node.children:
        stands_alone = child.label in _CLAUSES and (
            _first(child, "NP") or not _first(node, "VP") or not _first(child, "VP")
        )
        if stands_alone and child is not _clausal_subject(node):
            yield from _main_clauses(child)


def _clausal_subject(clause: Constituent) -> Constituent | None:
    verb = _first(clause, "VP")
    if clause.label != "S" or verb is None or _first(clause, "NP"):
        return None
    before = [c for c in clause.children[: clause.children.index(verb)] if c.label != "ADVP"]
    return before[-1] if before and before[-1].label in ("S", "SBAR") else None


def _parallel(node: Constituent) -> list[Constituent]:
    if any(child.label.startswith(("VB", "MD", "TO")) for child in node.children):
        return []  # they hang on a modal, an auxiliary or a linking verb
    parts = [child for child in node.children if child.label == node.label]
    if len(parts) == len(node.children) == 1:
        return _parallel(parts[0])
    return parts if len(parts) > 1 else []


def _first(node: Constituent, label: str) -> Constituent | None:
    return next((child for child in node.children if child.label == label), None)
