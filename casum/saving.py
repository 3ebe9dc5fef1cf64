"""A Result as JSON, and back. docs/formats.md describes the keys."""

import dataclasses
import datetime
import itertools
import json
import re
from typing import Any

import numpy as np

from casum.analysis.analysis import Analysis
from casum.analysis.disagreement import Disagreement, Figure
from casum.analysis.genre import GENRES, choose_genre
from casum.analysis.sentences import Prose
from casum.analysis.similarity import similarity_for
from casum.analysis.topic import Topic
from casum.document import Block, BlockKind, DateSource, Document, Sentence, Skipped, Span
from casum.errors import InputError
from casum.languages.choice import language_of
from casum.notices import Kind, Notice
from casum.record import Record, Request
from casum.salience.salience import Epoch, Salience
from casum.selection.summary import (
    Choices,
    Place,
    Removal,
    Section,
    Summary,
    SummarySentence,
)
from casum.settings import Settings
from casum.spans import overlap

FORMAT = 2
_WORDS = re.compile(r"\w+(?:[.,]\d+)*|[^\w\s,;:.!?]")
_MODEL_KEYS = ("terms", "words", "themes", "layers", "epochs", "ranking")
_OPTIONAL: dict[str, dict[str, Any]] = {
    "documents": {"blocks": [], "date_source": None, "columns": [], "language": "en"},
    "sentences": {"speaker": None},
    "sections": {"date": None, "sentences": [], "side": None},
    "disagreements": {"changed": False},
    "skipped": {"kind": Kind.OTHER},
    "cautions": {"kind": Kind.OTHER},
}
"""The keys that each list's entries may lack, and what they then mean. A new key belongs here, so
that files saved before it still open."""


def dump(result: Record) -> str:
    salience = result.salience
    saved = {
        "format": FORMAT,
        "settings": result.settings,
        "choices": result.choices,
        "genre": {"name": result.genre, "fragments": result.topic.genre.fragments},
        "documents": [
            _plain(document) | {"language": language.code}
            for document, language in zip(result.documents, result.topic.languages, strict=True)
        ],
        "skipped": result.topic.skipped,
        "sentences": [
            _sentence_entry(sentence) | {"salience": score}
            for sentence, score in zip(result.sentences, salience.sentences.tolist(), strict=True)
        ],
        "terms": [{"term": term.term, "salience": term.salience} for term in result.terms],
        "attention": salience.attention,
        "loss": result.loss,
        "model": {
            **{name: getattr(salience, name) for name in _MODEL_KEYS},
            "notices": [notice.text for notice in salience.notices],
        },
        "summary": result.summary,
        "sections": result.sections,
        "disagreements": result.disagreements,
        "notices": result.notices,
        "cautions": result.cautions,
        "models": result.composed.models,
    }
    return json.dumps(saved, default=_plain, allow_nan=False)


def looks_saved(data: bytes) -> bool:
    """Whether these bytes start as a saved result does, even with its keys sorted. Other JSON, such
    as a list of reviews, is for the reader."""
    return bool(re.match(rb'(?:\xef\xbb\xbf)?\s*\{\s*"(?:format":\s*\d|attention":\s*\[)', data))


def load(text: str | bytes, name: str = "The saved result") -> Record:
    try:
        saved = json.loads(text)
        if (version := saved["format"]) in range(1, FORMAT + 1):
            return _result(_with_defaults(_from_format_1(saved) if version == 1 else saved))
        _require(version > FORMAT, "its format is unknown")
    except (
        ArithmeticError,
        AttributeError,
        LookupError,
        RecursionError,
        TypeError,
        ValueError,
    ) as e:
        cause = f"{e} is missing" if isinstance(e, KeyError) else str(e)
        raise InputError(
            f"{name} is damaged or is not a casum result ({cause}). Export it again, or "
            "summarise its documents afresh."
        ) from e
    raise InputError(
        f"{name} was saved in format {version} by a newer casum; this one reads format {FORMAT}. "
        "Upgrade casum to open it."
    )


def _plain(value: Any) -> Any:
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}


def _sentence_entry(sentence: Sentence) -> dict[str, Any]:
    return {"voice" if key == "source" else key: value for key, value in _plain(sentence).items()}


def _from_format_1(saved: dict[str, Any]) -> dict[str, Any]:
    """Format 1 had no genre, blocks or sources of dates, and its notices had no kinds."""
    cautions = saved["notices"][len(saved["skipped"]) :]
    # A pinned sentence was free to lose other words. Now it keeps the wording that it was saved in.
    pins = [*saved["choices"]["pinned"], *saved["choices"]["restored"]]
    cuts = [
        {"document": name, "span": removal["span"]}
        for line in saved["summary"]
        for source in [saved["sentences"][line["sentence"]]]
        for name in [saved["documents"][source["document"]]["name"]]
        if any(pin["document"] == name and overlap(pin["span"], source["span"]) for pin in pins)
        for removal in line["removed"]
    ]
    return saved | {
        "choices": saved["choices"] | {"cuts": cuts},
        "cautions": [{"text": text} for text in cautions],
    }


def _with_defaults(saved: dict[str, Any]) -> dict[str, Any]:
    whole: dict[str, Any] = {"genre": None, "models": [], "sections": [], "cautions": [], **saved}
    for key, defaults in _OPTIONAL.items():
        whole[key] = [defaults | entry for entry in whole[key]]
    return whole


def _result(saved: dict[str, Any]) -> Record:
    topic = _topic(saved)
    cautions = tuple(Notice(Kind(each["kind"]), _text(each["text"])) for each in saved["cautions"])
    of_the_model = len(saved["model"]["notices"])
    salience = _salience(saved, cautions[:of_the_model])
    choices = Choices(
        **{
            kind: tuple(Place(_text(p["document"]), _span(p["span"])) for p in places)
            for kind, places in saved["choices"].items()
        }
    )

    def figure(entry: dict[str, Any]) -> Figure:
        return Figure(_index(entry["sentence"], len(topic.sentences)), _text(entry["text"]))

    summary = Summary(
        tuple(_summary_sentence(entry, topic) for entry in saved["summary"]),
        tuple(
            Disagreement(
                _text(d["about"]),
                figure(d["printed"]),
                tuple(map(figure, d["others"])),
                bool(d["changed"]),
            )
            for d in saved["disagreements"]
        ),
        cautions[of_the_model:],
        tuple(map(_text, saved["models"])),
        tuple(_section(entry, topic, len(saved["summary"])) for entry in saved["sections"]),
    )
    request = Request(topic.documents, topic.skipped, Settings(**saved["settings"]), choices)
    return Record(request, Analysis(topic, similarity_for(topic.language)), salience, summary)


def _section(entry: dict[str, Any], topic: Topic, lines: int) -> Section:
    _require(
        entry["lines"] and entry["side"] in (None, "praise", "complaint"), "a section is wrong"
    )
    return Section(
        _text(entry["title"]),
        entry["date"] and datetime.date.fromisoformat(entry["date"]).isoformat(),
        tuple(_index(line, lines) for line in entry["lines"]),
        tuple(_index(each, len(topic.documents)) for each in entry["documents"]),
        tuple(_index(each, len(topic.sentences)) for each in entry["sentences"]),
        entry["side"],
    )


def _block(entry: dict[str, Any], length: int) -> Block:
    speaker, time, reason = (
        entry.get(k) and _text(entry[k]) for k in ("speaker", "time", "reason")
    )
    span, depth = _span(entry["span"], (0, length)), _index(entry["depth"], 100)
    recognised = bool(entry.get("recognised"))
    return Block(span, BlockKind(entry["kind"]), depth, speaker, time, reason, recognised)


def _document(entry: dict[str, Any]) -> Document:
    blocks = (_block(block, len(entry["text"])) for block in entry["blocks"])
    return Document(
        entry["name"],
        entry["text"],
        entry["title"] and _text(entry["title"]),
        entry["date"],
        tuple(map(int, entry["pages"])),
        tuple(blocks),
        entry["date_source"] and DateSource(entry["date_source"]),
        tuple((_text(name), _text(value)) for name, value in entry["columns"]),
    )


def _topic(saved: dict[str, Any]) -> Topic:
    documents = tuple(map(_document, saved["documents"]))
    size, sentences = len(saved["sentences"]), []
    for entry in saved["sentences"]:
        document = _index(entry["document"], len(documents))
        length = len(documents[document].text)
        sentences.append(
            Sentence(
                document,
                _span(entry["span"], (0, length)),
                _index(entry["position"], length),
                _index(entry["paragraph"], length),
                bool(entry["quoted"]),
                _index(entry["voice"], size + len(documents)),
                entry["speaker"] and _text(entry["speaker"]),
            )
        )
    _require(size > 0, "it has no sentences")
    skipped = tuple(
        Skipped(_text(s["name"]), _text(s["reason"]), Kind(s["kind"])) for s in saved["skipped"]
    )
    languages = tuple(language_of(_text(each["language"])) for each in saved["documents"])
    if used := saved["genre"]:
        genre = dataclasses.replace(GENRES[used["name"]], fragments=bool(used.get("fragments")))
    else:
        itemised = max(each.source for each in sentences) >= len(documents)
        runs = itertools.groupby(sentences, lambda each: each.document)
        bodies = [
            Prose(documents[number], list(run), itemised, languages[number]) for number, run in runs
        ]
        genre = choose_genre("auto", bodies, languages[0].speech)
    return Topic(documents, tuple(sentences), languages, genre, skipped)


def _salience(saved: dict[str, Any], notices: tuple[Notice, ...]) -> Salience:
    model = saved["model"]
    n, m, k = len(saved["attention"]), len(saved["sentences"]), len(model["terms"])
    return Salience(
        sentences=_array([entry["salience"] for entry in saved["sentences"]], m),
        attention=_array(saved["attention"], n, m),
        terms=tuple(map(_text, model["terms"])),
        words=_array(model["words"], k),
        themes=_array(model["themes"], n, k),
        layers={name: _array(layer, n, m) for name, layer in model["layers"].items()},
        epochs=tuple(_epoch(entry) for entry in model["epochs"]),
        ranking=tuple(_index(i, m) for i in model["ranking"]),
        notices=notices,
    )


def _epoch(entry: dict[str, Any]) -> Epoch:
    numbers = (float(entry[key]) for key in ("reconstruction", "sparsity", "lambda_a", "lambda_c"))
    reconstruction, sparsity, lambda_a, lambda_c = numbers
    return Epoch(
        int(entry["number"]), reconstruction, sparsity, lambda_a, lambda_c, _text(entry["device"])
    )


def _summary_sentence(entry: dict[str, Any], topic: Topic) -> SummarySentence:
    index = _index(entry["sentence"], len(topic.sentences))
    source = topic.sentences[index]
    kept = tuple(_span(span, source.span) for span in entry["kept"])
    removed = tuple(
        Removal(_span(r["span"], source.span), _text(r["reason"])) for r in entry["removed"]
    )
    # An edited file must not pass off other words as the source's.
    document = topic.documents[source.document].text
    traced = _letters(" ".join(document[start:end] for start, end in kept))
    _require(_letters(entry["text"]) == traced, "a summary sentence differs from its source")
    return SummarySentence(index, entry["text"], kept, removed)


def _letters(text: str) -> str:
    """What a wording may not change: all but whitespace, case and the marks between words."""
    return " ".join(_WORDS.findall(text.upper().casefold()))


def _array(values: Any, *shape: int) -> np.ndarray:
    array = np.array(values, float)
    _require(array.shape == shape and np.isfinite(array).all(), "a matrix has the wrong values")
    return array


def _index(value: Any, size: int) -> int:
    _require(type(value) is int and 0 <= value < size, f"the index {value!r} is out of range")
    return int(value)


def _span(value: Any, within: Span = (0, 2**63)) -> Span:
    start, end = value
    whole = type(start) is type(end) is int
    _require(whole and within[0] <= start < end <= within[1], f"the span {value} is out of range")
    return start, end


def _text(value: Any) -> str:
    _require(isinstance(value, str), "a text is not a string")
    return str(value)


def _require(holds: object, otherwise: str) -> None:
    if not holds:
        raise ValueError(otherwise)
