"""Scoring answers to questions whose answers are known."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from statistics import mean
from typing import Any

from casum.api import summarize
from casum.errors import InputError
from casum.evaluation.entry import read_text

_WORDS = 100


@dataclass(frozen=True)
class Question:
    text: str
    answers: tuple[str, ...]
    """A passage answers if it holds one of these, in any case. With none, no document does."""

    def is_answered_by(self, passage: str) -> bool:
        return any(answer.casefold() in passage.casefold() for answer in self.answers)


def score_questions(
    root: Path, questions: Path, options: Mapping[str, Any], say: Callable[[str], object]
) -> dict[str, tuple[float, int]]:
    """Each measure's share, and the number of questions that it is over.

    `questions` is a file for the topic `root`, or a folder with a <topic>.jsonl for topics in it.
    """
    files = sorted(questions.glob("*.jsonl")) if questions.is_dir() else [questions]
    if not files or not questions.exists():
        raise InputError(
            f"{questions} holds no questions. Give a .jsonl file, or a folder of them."
        )
    marks: dict[str, list[bool]] = {}
    for file in files:
        say(file.stem)
        topic = root / file.stem if questions.is_dir() or (root / file.stem).is_dir() else root
        result = summarize(topic, **{"words": _WORDS, **options})
        for question in _read(file):
            reply = result.ask(question.text)
            if question.answers:
                found = [question.is_answered_by(passage.text) for passage in reply.passages]
                focused = result.revise(query=question.text).text
                new = {
                    "the first passage holds the answer": found[0],
                    "one of the first three does": any(found[:3]),
                    "a summary with that query does": question.is_answered_by(focused),
                    "answerable questions not declined": reply.answered,
                }
            else:
                new = {"unanswerable questions declined": not reply.answered}
            for measure, mark in new.items():
                marks.setdefault(measure, []).append(mark)
    return {measure: (mean(each), len(each)) for measure, each in marks.items()}


def _read(file: Path) -> list[Question]:
    questions = []
    for number, line in enumerate(read_text(file).splitlines(), 1):
        try:
            if line.strip():
                entry = json.loads(line)
                answers = entry.get("answers") or []
                listed = [answers] if isinstance(answers, str) else answers
                questions.append(Question(entry["question"], tuple(map(str, listed))))
        except (ValueError, KeyError, AttributeError, TypeError):
            raise InputError(
                f'{file}, line {number} is no question. Use {{"question": "…", "answers": ["…"]}}.'
            ) from None
    return questions
