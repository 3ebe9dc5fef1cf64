"""An English sentence, under either parser."""

import functools
from collections.abc import Iterable, Sequence

from spacy.tokens import Doc

from casum.document import Span
from casum.languages.english.compression import cuts as rules
from casum.languages.english.compression.benepar_trees import parse_trees
from casum.languages.english.compression.constituents import Constituent, agrees, tree_phrases
from casum.languages.english.compression.dependency_phrases import dependency_phrases
from casum.languages.english.references import Reader
from casum.languages.english.words import REPORTING
from casum.languages.parse import Parse, Reading, Surroundings
from casum.languages.phrases import Phrase
from casum.languages.quotations import quoted_spans
from casum.languages.wording import Cut, Wording


class EnglishParse(Parse):
    """The guards on meaning use spaCy's `doc` under either parser. `tree` is benepar's."""

    def __init__(
        self, doc: Doc, wordings: Iterable[Wording], tree: Constituent | None = None
    ) -> None:
        super().__init__(doc.text, wordings)
        self.doc, self.tree = doc, tree

    @functools.cached_property
    def phrases(self) -> tuple[Phrase, ...]:
        if self.tree is None:
            return dependency_phrases(self.doc)
        return tree_phrases(self.tree, self.text)

    def speaker(self) -> str | None:
        quoted = quoted_spans(self.text)
        for token in self.doc:
            is_outside = not any(start <= token.head.idx < end for start, end in quoted)
            if token.dep_ == "nsubj" and token.head.lower_ in REPORTING and is_outside:
                if token.tag_ == "PRP":  # "he said": the name is in another sentence
                    return None
                return self.doc[token.left_edge.i : token.right_edge.i + 1].text.strip(' ,"“”')
        return None

    def is_pronoun(self, span: Span) -> bool:
        return any(t.tag_ == "PRP" and (t.idx, t.idx + len(t)) == span for t in self.doc)

    def approve(self, span: Span, reason: str) -> Cut | None:
        return rules.approve(self.doc, span, reason)

    def compatible(self, cuts: Iterable[Cut]) -> bool:
        return rules.compatible(self.doc, cuts)

    def read(self, wordings: Iterable[Wording], surroundings: Surroundings) -> list[Reading]:
        return list(map(Reader(self.doc, self.text, surroundings).read, wordings))


def parse(texts: Sequence[str], parser: str, device: str = "cpu") -> list[EnglishParse]:
    """Under benepar, a cut that rests on syntax stands only if the tree agrees with it."""
    docs = rules.parse_sentences(texts)
    if parser == "spacy":
        return [EnglishParse(doc, rules.wordings(doc)) for doc in docs]
    return list(map(_with_tree, docs, parse_trees(docs, device)))


def _with_tree(doc: Doc, tree: Constituent | None) -> EnglishParse:
    offered = rules.wordings(doc)
    cuts = {cut for wording in offered for cut in wording.cuts}
    agreed = {cut for cut in cuts if cut.routine or (tree and agrees(tree, doc.text, cut))}
    return EnglishParse(doc, (w for w in offered if agreed.issuperset(w.cuts)), tree)
