"""Every setting once, with its default, range and help. Flags and widgets derive from this."""

import dataclasses
import datetime
import math
import numbers
from dataclasses import dataclass
from typing import Any, Literal

from casum.conditions import parse_condition
from casum.errors import InputError
from casum.registry import METHODS, OFFERED

Stage = Literal["analyse", "distil", "compose"]

SCORES = ("dot", "tensor", "concat")


@dataclass(frozen=True)
class Option:
    """How one setting is described and checked."""

    label: str
    help: str
    stage: Stage
    """The first stage that reads it: a change reruns the pipeline from there."""
    kind: type = str
    choices: tuple[str, ...] = ()
    low: float = 0
    high: float = 1


def _setting(default: Any, label: str, help: str, stage: Stage, **checks: Any) -> Any:
    option = Option(label, help, stage, **checks)
    return dataclasses.field(default=default, metadata={"option": option})


# fmt: off
@dataclass(frozen=True)
class Settings:
    """Build these with `Settings().revise(...)`, which applies presets."""

    words: int = _setting(
        250, "Length in words", "The most words that the summary may hold.",
        "compose", kind=int, low=1, high=5000)
    query: str = _setting(
        "", "Focus on", "A question or keywords that the summary should answer.", "distil")
    by: str = _setting(
        "list", "Shape", "A flat list, or sections: by theme with counts, by date or by document.",
        "compose", choices=("list", "theme", "date", "document"))
    since: str = _setting(
        "", "Since", "Only what the documents from this day (YYYY-MM-DD) add to earlier ones.",
        "compose")
    where: tuple[str, ...] = _setting(
        (), "Filters", "Use only a table's rows that meet this, as in rating<=2. It repeats.",
        "analyse", kind=tuple)
    genre: str = _setting(
        "auto", "Genre", "What kind of writing the documents are. auto tells from the text.",
        "analyse", choices=("auto", "news", "report", "series", "opinions", "conversation"))
    language: str = _setting(
        "auto", "Language", "An ISO 639 code such as fr for every document, or auto.",
        "analyse")
    preset: str = _setting(
        "default", "Preset", "casum's own recipe, or the method of Li et al. 2017.",
        "distil", choices=("default", "paper"))
    method: str = _setting(
        "attention", "Method", "The attention network, or another summariser to compare it with.",
        "distil", choices=OFFERED)
    parser: str = _setting(
        "spacy", "Parser", "Where phrases come from: spaCy's dependencies or benepar's trees.",
        "compose", choices=("spacy", "benepar"))
    epsilon: float = _setting(
        0.9, "Compression (ε)",
        "An optional part of a sentence may go only if its words' mean salience is under this. "
        "0 keeps sentences whole.",
        "compose", kind=float)
    lambda_s: float = _setting(
        0.001, "Sparsity (λs)", "The penalty on the themes' words. Higher leaves fewer salient.",
        "distil", kind=float)
    lambda_a: float | None = _setting(
        None, "Attention mix (λa)",
        "1 attends to sentences by their words alone, 0 by their hidden vectors alone. "
        "Learned unless fixed.",
        "distil", kind=float)
    lambda_c: float | None = _setting(
        None, "Theme mix (λc)",
        "1 takes a theme's words from the sentences that it attends to, 0 from the network's "
        "own output. Learned unless fixed.",
        "distil", kind=float)
    seed: int = _setting(
        0, "Seed", "The same documents, settings and seed give the same summary.",
        "distil", kind=int, high=2**32 - 1)
    device: str = _setting(
        "auto", "Device", "Where to train. auto takes a GPU where there is one and the work is "
        "large enough to gain from it.",
        "distil", choices=("auto", "cpu", "cuda", "mps"))
    training: str = _setting(
        "default", "Training", "casum's objective, or Eq. 14 and §3.2 of the paper.",
        "distil", choices=("default", "paper"))
    # A saved result that lacks this was trained on counts, and the default keeps it so.
    paper_rows: str = _setting(
        "counts", "Rows of X in Eq. 14",
        "For the paper's training only: word counts as printed, or scaled to length 1.",
        "distil", choices=("counts", "unit"))
    selection: str = _setting(
        "coverage", "Selection",
        "Cover the most concepts, or pick noun and verb phrases as in Eq. 15–17 of the paper.",
        "compose", choices=("coverage", "phrases"))
    epochs: int = _setting(
        20, "Epochs", "How many passes training makes over the topic.",
        "distil", kind=int, low=1, high=100_000)
    themes: int = _setting(
        5, "Themes (n)", "How many themes: the heatmap's rows, and the sections by theme.",
        "distil", kind=int, low=1, high=20)
    hidden: int = _setting(
        32, "Hidden size", "The width of the network's hidden layers.",
        "distil", kind=int, low=2, high=1000)
    cell: str = _setting(
        "gru", "Recurrent cell", "The memory unit of the reader and the recaller.",
        "distil", choices=("gru", "lstm"))
    attention: str = _setting(
        "cascaded", "Attention", "Use both attention layers, or only one of them.",
        "distil", choices=("cascaded", "hidden", "output"))
    hidden_score: str = _setting(
        "dot", "Hidden score", "How a theme is compared with a sentence's hidden vector (Eq. 13).",
        "distil", choices=SCORES)
    output_score: str = _setting(
        "dot", "Output score", "How a theme is compared with a sentence's words (Eq. 13).",
        "distil", choices=SCORES)
    solver_seconds: float = _setting(
        20.0, "Solver time limit", "After this many seconds the solver gives its best so far.",
        "compose", kind=float, low=0.001, high=3600)
# fmt: on

    def __post_init__(self) -> None:
        for field in dataclasses.fields(self):
            value = getattr(self, field.name)
            if value is not None or field.default is not None:
                object.__setattr__(self, field.name, _checked(field.name, value))

    def revise(self, **changes: Any) -> "Settings":
        """These settings with `changes`. A new preset or training brings its own values for
        whatever `changes` leaves open."""
        if unknown := sorted(changes.keys() - OPTIONS.keys()):
            raise InputError(f"There is no setting {unknown[0]!r}. Use: {', '.join(OPTIONS)}.")
        for name in ("query", "by", "since", "where"):
            if changes.get(name, "") is None:
                changes[name] = getattr(Settings, name)
        for name, bundles in _BUNDLES.items():
            if name in changes and _checked(name, changes[name]) != getattr(self, name):
                changes = bundles[changes[name]] | changes
        return dataclasses.replace(self, **changes)

    @property
    def first_day(self) -> int:
        """`since` as `Document.day` counts, or 0."""
        return datetime.date.fromisoformat(self.since).toordinal() if self.since else 0

    def analyses_like(self, other: "Settings") -> bool:
        """Whether both make the same Topic of the same documents."""
        read = [name for name, option in OPTIONS.items() if option.stage == "analyse"]
        return all(getattr(self, name) == getattr(other, name) for name in read)

    def trains_like(self, other: "Settings") -> bool:
        """Whether both give the same salience, so that one can reuse the other's training."""
        read = [name for name, option in OPTIONS.items() if option.stage != "compose"]
        if METHODS[self.method].for_one_length:
            read += ["words", "solver_seconds"]
        # By theme, the network starts from the sections.
        same_start = (self.by == "theme") == (other.by == "theme")
        return same_start and all(getattr(self, name) == getattr(other, name) for name in read)

    def departures(self) -> dict[str, Any]:
        """The fewest changes that turn the defaults into these settings."""
        changes: dict[str, Any] = {}
        for name in (*_BUNDLES, *OPTIONS):
            if getattr(self, name) != getattr(Settings().revise(**changes), name):
                changes[name] = getattr(self, name)
        return changes


OPTIONS: dict[str, Option] = {
    field.name: field.metadata["option"] for field in dataclasses.fields(Settings)
}

_PAPER_TRAINING = {
    "epochs": 200,
    "hidden": 500,
    "epsilon": 0.005,
    "hidden_score": "concat",
    "paper_rows": "unit",
}
_BUNDLES: dict[str, dict[str, dict[str, Any]]] = {
    "preset": {
        "default": {"training": "default", "selection": "coverage"},
        "paper": {"training": "paper", "selection": "phrases"},
    },
    "training": {
        "default": {name: getattr(Settings, name) for name in _PAPER_TRAINING},
        "paper": _PAPER_TRAINING,
    },
}


def flag(name: str) -> str:
    """A setting's name on the command line."""
    return "--" + name.replace("_", "-")


def _conditions(value: Any) -> tuple[str, ...]:
    listed = value if isinstance(value, list | tuple) else [value]
    return tuple(str(parse_condition(str(each))) for each in listed)


def _day(value: Any) -> str:
    try:
        return datetime.datetime.fromisoformat(str(value).strip()).date().isoformat()
    except ValueError:
        raise InputError(f"since (--since) can't be {value!r}. Write it as YYYY-MM-DD.") from None


def _checked(name: str, value: Any) -> Any:
    option = OPTIONS[name]
    if name == "language" and isinstance(value, str):
        return value.strip().lower() or "auto"
    if name == "where":
        return _conditions(value)
    if name == "since" and value != "":
        return _day(value)
    if name == "method" and isinstance(value, str) and value in METHODS.keys() - OFFERED:
        raise InputError(
            f"The method {value} {METHODS[value].only_scored}. Only casum evaluate and casum "
            "reproduce run it. Give another --method."
        )
    if option.kind is str:
        if isinstance(value, str) and (not option.choices or value in option.choices):
            return value.strip()
        wanted = f"one of {', '.join(option.choices)}" if option.choices else "text"
    else:
        number = numbers.Integral if option.kind is int else numbers.Real
        fits = isinstance(value, number) and not isinstance(value, bool)
        if fits and option.low <= value <= option.high and math.isfinite(value):
            return option.kind(value)
        noun = "a whole number" if option.kind is int else "a number"
        wanted = f"{noun} from {option.low} to {option.high}"
    raise InputError(f"{name} ({flag(name)}) can't be {value!r}. Give {wanted}.")
