"""Which sentences start or end inside a quotation that runs on beyond them."""

import bisect
import itertools

from casum.analysis.body import Body
from casum.analysis.unmarked_quotations import unmarked_quotations
from casum.languages.language import Speech
from casum.languages.quotations import find_quotations


def in_quotation(text: str, body: Body, speech: Speech) -> list[bool]:
    """A verdict for each sentence of each paragraph, in order."""
    edges = [edge for paragraph in body.paragraphs for span in paragraph for edge in span]
    quoted = [False] * (len(edges) // 2)
    # No quotation runs on from one remark, or one speaker's turn, into the next.
    speakers = {block.start: block.speaker for block in body.blocks}
    turns = itertools.groupby(body.paragraphs, lambda spans: speakers.get(spans[0][0]))
    runs = [[line] for line in body.paragraphs] if body.itemised else [list(t) for _, t in turns]
    spans = list(unmarked_quotations(text, body, speech))
    spans += (span for run in runs for span in find_quotations(text, run, speech))
    for start, end in spans:
        for edge in range(bisect.bisect_right(edges, start), bisect.bisect_left(edges, end)):
            quoted[edge // 2] = True
    return quoted
