"""An Evaluation's means, intervals and tests, as a table, CSV or JSON."""

import csv
import io
import json
from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import Any

from casum import __version__
from casum.evaluation.held_out import split_method
from casum.evaluation.rouge import METRICS
from casum.evaluation.significance import RESAMPLES, interval, p_value
from casum.evaluation.trials import Evaluation
from casum.settings import Settings

Report = dict[str, Any]
"""What the JSON holds. The other formats show less of it."""

_HEADINGS = dict(zip(METRICS, ("R-1", "R-2", "R-SU4"), strict=True))


def report(
    evaluation: Evaluation,
    options: Mapping[str, Any],
    tables: Mapping[str, Sequence[str]] | None = None,
) -> Report:
    """All the systems in one table, or `tables` of their names. Each is tested against its first.

    `options` are those that the user gave for all systems.
    """
    seed = options.get("seed", Settings.seed)
    signed = {"casum": __version__, "topics": len(evaluation.trials), "words": evaluation.words}
    signed |= {"stem": "porter", "refs": "pooled", "resamples": RESAMPLES, "seed": seed}
    signed |= dict(sorted(options.items()))
    head = {
        "signature": "|".join(f"{name}:{value}" for name, value in signed.items()),
        "topics": list(evaluation.trials),
        "left_out": evaluation.without_references | evaluation.failed,
    }
    if tables is None:
        return head | _comparison(evaluation, list(next(iter(evaluation.trials.values()))), seed)
    return head | {"tables": {t: _comparison(evaluation, rows, seed) for t, rows in tables.items()}}


def render(report: Report, format: str) -> str:
    if format == "json":
        return json.dumps(report, indent=2, allow_nan=False) + "\n"
    return _csv(report) if format == "csv" else _markdown(report)


def _comparison(evaluation: Evaluation, names: Sequence[str], seed: int) -> Report:
    return {
        "baseline": names[0],
        "methods": {name: _row(evaluation, name, names[0], seed) for name in names},
    }


def _row(evaluation: Evaluation, name: str, baseline: str, seed: int) -> Report:
    def scores(system: str, metric: str) -> list[float]:
        return [trials[system].scores[metric] for trials in evaluation.trials.values()]

    trials = {topic: by_system[name] for topic, by_system in evaluation.trials.items()}
    options = evaluation.systems.get(name)
    return {
        **{metric: fmean(scores(name, metric)) for metric in METRICS},
        "intervals": {metric: interval(scores(name, metric), seed) for metric in METRICS},
        "p": {
            m: None if name == baseline else p_value(scores(name, m), scores(baseline, m), seed)
            for m in METRICS
        },
        "words": fmean(trial.words for trial in trials.values()),
        "seconds": None if options is None else sum(t.seconds or 0 for t in trials.values()),
        "settings": None if options is None else _departures(options),
        "topics": {
            t: x.scores | {"words": x.words, "seconds": x.seconds} for t, x in trials.items()
        },
    }


def _departures(options: Mapping[str, Any]) -> dict[str, Any]:
    only_scored, others = split_method(options)
    return Settings().revise(**others).departures() | (
        {"method": only_scored} if only_scored else {}
    )


def _tables(report: Report) -> dict[str, Report]:
    return report.get("tables", {"": report})


def _csv(report: Report) -> str:
    records = []
    for title, table in _tables(report).items():
        for name, row in table["methods"].items():
            record = ({"table": title} if title else {}) | {"method": name}
            for metric in METRICS:
                low, high = row["intervals"][metric] or (None, None)
                parts = {"": row[metric], "_low": low, "_high": high, "_p": row["p"][metric]}
                record |= {metric + part: _number(value, ".4f") for part, value in parts.items()}
            record |= {key: _number(row[key], ".2f") for key in ("words", "seconds")}
            record |= {key: str(len(report[key])) for key in ("topics", "left_out")}
            records.append(record | {"signature": report["signature"]})
    text = io.StringIO()
    writer = csv.DictWriter(text, list(records[0]), lineterminator="\n")
    writer.writeheader()
    writer.writerows(records)
    return text.getvalue()


def _markdown(report: Report) -> str:
    blocks = []
    for title, table in _tables(report).items():
        rows = [_cells(name, row) for name, row in table["methods"].items()]
        blocks += [title, _grid(rows)] if title else [_grid(rows)]
    notes = [
        "Mean F ×100 [95% interval]. p: paired test against the first row. Seconds: all topics.",
        *(f"Left out {name}: {reason}" for name, reason in report["left_out"].items()),
        report["signature"],
    ]
    return "\n\n".join([*blocks, "\n".join(notes)]) + "\n"


def _cells(name: str, row: Report) -> list[tuple[str, str]]:
    cells = [("method", name)]
    for metric, heading in _HEADINGS.items():
        bounds, p = row["intervals"][metric], row["p"][metric]
        spread = f" [{bounds[0]:.1f}, {bounds[1]:.1f}]" if bounds else ""
        cells.append((heading, f"{row[metric]:.1f}{spread}"))
        cells.append(("p", "<0.001" if p and p < 0.001 else _number(p, ".3f")))
    return [*cells, ("words", f"{row['words']:.0f}"), ("seconds", _number(row["seconds"], ".1f"))]


def _grid(rows: list[list[tuple[str, str]]]) -> str:
    """A Markdown table that also lines up in a terminal."""
    columns = []
    for cells in zip(*rows, strict=True):
        heading, values = cells[0][0], [value for _, value in cells]
        width = max(map(len, [heading, *values]))
        columns.append([text.ljust(width) for text in (heading, "-" * width, *values)])
    return "\n".join(f"| {' | '.join(line)} |" for line in zip(*columns, strict=True))


def _number(value: float | None, style: str) -> str:
    return "" if value is None else format(value, style)
