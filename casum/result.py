"""A summary that can be checked, revised and saved."""

import dataclasses
from collections.abc import Mapping
from typing import Any, Self

from casum import pipeline, saving
from casum.briefing.answers import Reply, ask
from casum.record import Record
from casum.salience.salience import Progress
from casum.selection.summary import Choices


class Result(Record):
    @classmethod
    def of(cls, record: Record) -> Self:
        return cls(*(getattr(record, field.name) for field in dataclasses.fields(Record)))

    def revise(self, *, progress: Progress | None = None, **options: Any) -> Self:
        """A new Result with other settings, or other `pinned`, `excluded` or `restored` places.
        It retrains only if a training setting changed."""
        settings, chosen = split_options(options)
        request = dataclasses.replace(
            self.request,
            settings=self.settings.revise(**settings),
            choices=self.with_shown_cuts(pipeline.revise_choices(self.choices, chosen, self.topic)),
        )
        return self.of(pipeline.run(request, self, progress))

    def ask(self, question: str) -> Reply:
        """The passages that answer a question best, by whichever models are on this machine."""
        return ask(self.analysis, question, self.settings.device)

    def to_json(self) -> str:
        return saving.dump(self)

    @classmethod
    def from_json(cls, text: str | bytes) -> Self:
        return cls.of(saving.load(text))

    def __repr__(self) -> str:
        return f"<casum.Result of {len(self.documents)} documents: {self.text!r}>"


def split_options(options: Mapping[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    """Those that are settings, and those that are choices."""
    chosen = {name: options[name] for name in vars(Choices()) if name in options}
    return {name: value for name, value in options.items() if name not in chosen}, chosen
