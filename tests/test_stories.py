"""Invented stories that invite a misleading summary. Their expectations are model-labelled.

`never` is in no summary. `together` [a, b]: one that holds a holds b. `apart`: none holds both.
`follows` [a, b]: a's line comes after b's, with only its own document's lines between. At the
longest length each `has` is printed, and `disputed` says whether there is a disagreement.
"""

import json
from pathlib import Path

import pytest

import casum

LENGTHS = (30, 50, 80, 120)
KNOWN_FAILURES = {"first": [45], "second": [3, 30, 34, 42], "third": [7, 11, 27, 42]}
STORIES = [
    pytest.param(
        story,
        id=f"{file.stem}-{number}-{story['kind']}",
        marks=[pytest.mark.xfail(strict=True)] * (number in KNOWN_FAILURES.get(file.stem, ())),
    )
    for file in sorted((Path(__file__).parent / "cases" / "stories").glob("*.jsonl"))
    for number, story in enumerate(map(json.loads, file.read_text("utf-8").splitlines()))
]


@pytest.mark.parametrize("story", STORIES)
def test_the_summary_does_not_mislead(story):
    result = casum.summarize([casum.Document(**each) for each in story["documents"]])
    for words in LENGTHS:
        result = result.revise(words=words)
        documents = [result.sentences[line.sentence].document for line in result.summary]

        def line_of(fragment, lines=result.summary):
            holding = (
                n for n, line in enumerate(lines, 1) if fragment.lower() in line.text.lower()
            )
            return next(holding, 0)

        assert not any(map(line_of, story.get("never", [])))
        assert all(line_of(b) for a, b in story.get("together", []) if line_of(a))
        assert not any(line_of(a) and line_of(b) for a, b in story.get("apart", []))
        for after, before in (map(line_of, pair) for pair in story.get("follows", [])):
            assert not after or (0 < before <= after and len(set(documents[before:after])) <= 1)
    assert all(map(line_of, story.get("has", [])))
    assert story.get("disputed", bool(result.disagreements)) == bool(result.disagreements)
