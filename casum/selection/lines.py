"""Each way to print a candidate, and the same in the terms of the coverage ILP."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from casum.analysis.topic import Topic
from casum.languages.parse import Reading
from casum.languages.wording import Wording
from casum.selection.candidates import Candidate, word_count
from casum.selection.coverage import Offer
from casum.selection.needs import Need, Needs


@dataclass(frozen=True, eq=False)
class Line:
    """One wording of one sentence."""

    sentence: int
    wording: Wording
    words: int
    reading: Reading
    concepts: frozenset[int]
    says: frozenset[str]
    """Its stems."""
    needs: frozenset[Need]

    def meets(self, need: Need) -> bool:
        return self.sentence in need.sentences and need.is_met_by(self.reading, self.says)


def lines_of(topic: Topic, candidate: Candidate, needs: Needs) -> Iterator[Line]:
    index = candidate.sentence
    starts = np.array([word.start() for word in topic.language.word.finditer(topic.texts[index])])
    words = slice(*topic.tokens.starts[index : index + 2])
    concepts, stems = topic.concepts.starting_at[words][:-1], topic.tokens.ids[words]
    for wording, reading in candidate.wordings.items():
        # Odd inside a kept span. A pair that a cut creates is in two spans, and scores nothing.
        region = np.searchsorted(np.ravel(wording.kept), starts, side="right")
        kept = region % 2 == 1
        held = concepts[kept[:-1] & (region[:-1] == region[1:]) & (concepts >= 0)]
        if topic.genre.spoken:
            held = np.append(held, stems[kept] + topic.concepts.held.shape[1])
        says = frozenset(topic.tokens.names[stem] for stem in stems[kept].tolist())
        own = needs.of(index, wording, reading)
        yield Line(
            index,
            wording,
            word_count(topic, index, wording),
            reading,
            frozenset(held.tolist()),
            says,
            own,
        )


def offers_of(lines: list[Line]) -> list[Offer]:
    wanted = defaultdict(list)
    for need in {need for line in lines for need in line.needs}:
        for sentence in need.sentences:
            wanted[sentence].append(need)
    return [
        Offer(
            line.sentence,
            line.words,
            line.concepts,
            line.needs,
            frozenset(need for need in wanted[line.sentence] if line.meets(need)),
        )
        for line in lines
    ]
