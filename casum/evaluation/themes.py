"""Scoring themes against rows that people have labelled with their side and their points."""

import json
from collections import Counter
from collections.abc import Callable, Mapping
from pathlib import Path
from statistics import mean
from typing import Any

from casum.api import summarize
from casum.errors import InputError
from casum.evaluation.entry import read_text
from casum.result import Result

LABELS = Path("refs", "labels.jsonl")
_DEFAULTS: dict[str, Any] = {"by": "theme", "themes": 10, "words": 400}

Labels = dict[int, tuple[object, frozenset[str]]]
"""By row: its stance, and its points."""


def score_themes(
    topics: list[Path], options: Mapping[str, Any], say: Callable[[str], object]
) -> dict[str, tuple[float, int]]:
    """Each measure's mean over the topics, and their number."""
    scores = []
    for topic in topics:
        say(topic.name)
        scores.append(
            _measures(summarize(topic, **_DEFAULTS | dict(options)), _read(topic / LABELS))
        )
    return {measure: (mean(each[measure] for each in scores), len(scores)) for measure in scores[0]}


def _measures(result: Result, labels: Labels) -> dict[str, float]:
    def label(document: int) -> tuple[object, frozenset[str]]:
        row = result.documents[document].name.rpartition(", row ")[2]
        return labels.get(int(row) if row.isdigit() else 0, (None, frozenset()))

    same_point, same_side, covered = [], [], set[str]()
    for section in result.sections:
        key = result.summary[section.lines[0]].sentence
        side, points = label(result.sentences[key].document)
        covered |= points
        for stance, own in map(label, section.documents):
            same_side.append(stance == side)
            same_point += [bool(own & points)] * bool(own)
    counted = {document for section in result.sections for document in section.documents}
    weights = Counter(point for _, points in labels.values() for point in points)
    return {
        "counted comments that make the key's point": mean(same_point or [0]),
        "that take its side": mean(same_side or [0]),
        "comments counted": len(counted) / len(labels),
        "labelled points covered": sum(weights[point] for point in covered)
        / (weights.total() or 1),
    }


def _read(file: Path) -> Labels:
    try:
        entries = [json.loads(line) for line in read_text(file).splitlines() if line.strip()]
        labels = {int(e["row"]): (e["stance"], frozenset(e["points"])) for e in entries}
    except (ValueError, KeyError, TypeError):
        labels = {}
    if not labels:
        raise InputError(f'{file} holds no labels. Use {{"row": 2, "stance": 1, "points": ["…"]}}.')
    return labels
