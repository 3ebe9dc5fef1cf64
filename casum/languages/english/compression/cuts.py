"""The safe cuts of a sentence, and the wordings that they allow: rules propose, guards dispose."""

from collections.abc import Callable, Iterable, Iterator
from itertools import combinations

from spacy.tokens import Doc

from casum.document import Span
from casum.languages.english import model as english
from casum.languages.english.compression import (
    asides,
    attribution,
    clauses,
    conjuncts,
    dates,
    disfluencies,
    guards,
    markers,
)
from casum.languages.english.compression.datelines import dateline
from casum.languages.english.compression.proposal import Proposal
from casum.languages.english.compression.tree import DATELINE_DEP, DATELINE_TAG, Tree, read
from casum.languages.wording import Cut, Wording, reword

_Rule = Callable[[Tree], Iterator[Proposal]]
_RULES: tuple[_Rule, ...] = (
    disfluencies.disfluencies,
    markers.linking_words,
    attribution.attributions,
    attribution.occasions,
    dates.bare_dates,
    dates.doubled_weekdays,
    asides.bracketed,
    asides.dashed,
    asides.between_commas,
    asides.ages_before_names,
    clauses.leading_clause,
    clauses.trailing_clauses,
    clauses.closing_clauses,
    clauses.examples,
    clauses.additions,
    conjuncts.verb_conjuncts,
)
_OPTIONAL_CUTS = 3


def parse_sentences(texts: Iterable[str]) -> list[Doc]:
    """Each sentence parsed. A dateline is hidden from the parser, which takes it for a subject."""
    sentences = list(texts)
    starts = [cut.span[1] if (cut := dateline(text)) else 0 for text in sentences]
    stories = english.parse(text[start:] for text, start in zip(sentences, starts, strict=True))
    return [
        _with_dateline(text[:start], story) if start else story
        for text, start, story in zip(sentences, starts, stories, strict=True)
    ]


def _with_dateline(text: str, story: Doc) -> Doc:
    """The story with its dateline put back, as one token that hangs from the main verb."""
    root = next(token.i for token in story if token.head == token)
    return Doc(
        story.vocab,
        words=[text.removesuffix(" "), *(token.text for token in story)],
        spaces=[text.endswith(" "), *(bool(token.whitespace_) for token in story)],
        tags=[DATELINE_TAG, *(token.tag_ for token in story)],
        deps=[DATELINE_DEP, *(token.dep_ for token in story)],
        heads=[root + 1, *(token.head.i + 1 for token in story)],
    )


def safe_cuts(doc: Doc) -> tuple[Cut, ...]:
    """Every cut that a rule proposes and the guards allow, in order. Some may overlap."""
    return _cuts(read(doc), _RULES)


def approve(doc: Doc, span: Span, reason: str) -> Cut | None:
    """The cut that removes the phrase at `span` with its "and" and commas, if that is safe."""
    tree = read(doc)

    def content(within: Span) -> list[int]:
        words = (word for word in tree.words if within[0] <= word.start < within[1])
        return [word.i for word in words if word.dep not in ("punct", "cc")]

    wanted = content(span)
    for cut in _cuts(tree, (*_RULES, conjuncts.noun_conjuncts)):
        if wanted and not cut.holds_quantity and content(cut.span) == wanted:
            return Cut(cut.span, reason, needs_second_source=cut.needs_second_source)
    return None


def compatible(doc: Doc, cuts: Iterable[Cut]) -> bool:
    """Whether these approved cuts may all be made together."""
    return _compatible(read(doc), cuts)


def wordings(doc: Doc) -> tuple[Wording, ...]:
    """The whole sentence, then its routine cuts with each sound subset of its longest other cuts.

    A routine cut inside a longer one goes as part of it: "yesterday" in ", police said yesterday".
    """
    tree = read(doc)
    cuts = _cuts(tree, _RULES)
    routine: list[Cut] = []
    for cut in cuts:
        if cut.routine and _compatible(tree, [*routine, cut]):
            routine.append(cut)
    longest = sorted((c for c in cuts if not c.routine), key=lambda c: c.span[0] - c.span[1])
    found = [reword(tree.text)]
    for size in range(0 if routine else 1, _OPTIONAL_CUTS + 1):
        for subset in combinations(longest[:_OPTIONAL_CUTS], size):
            chosen = [*subset, *(c for c in routine if not any(_holds(o, c) for o in subset))]
            if len(chosen) == 1 or _compatible(tree, chosen):
                found.append(reword(tree.text, chosen))
    return tuple(found)


def _holds(outer: Cut, inner: Cut) -> bool:
    return outer.span[0] <= inner.span[0] and inner.span[1] <= outer.span[1]


def _compatible(tree: Tree, cuts: Iterable[Cut]) -> bool:
    return guards.allow_together(tree, [cut.span for cut in cuts])


def _cuts(tree: Tree, rules: Iterable[_Rule]) -> tuple[Cut, ...]:
    found = {cut.span: cut} if (cut := dateline(tree.text)) else {}
    for rule in rules:
        for proposal in rule(tree):
            span = _span(tree, proposal)
            if guards.allows(tree, proposal) and guards.allow_together(tree, [span]):
                counts = guards.takes_figure(tree, proposal)
                found.setdefault(
                    span,
                    Cut(
                        span,
                        proposal.reason,
                        proposal.routine,
                        proposal.needs_second_source,
                        counts,
                    ),
                )
    return tuple(sorted(found.values()))


def _span(tree: Tree, proposal: Proposal) -> Span:
    start, end = tree.words[proposal.start].start, tree.words[proposal.stop - 1].end
    # The dot of a final "Inc." is also the full stop.
    return start, end - (end == len(tree.text) and tree.text.endswith("."))
