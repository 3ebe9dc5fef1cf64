"""Each theme's count as a bar, split by a column of the table."""

from collections import Counter
from html import escape

from casum.analysis.columns import as_number, column_names
from casum.result import Result
from casum.selection.summary import Section
from casum.views.markup import tag

MONTH = "Month"
_MOST_VALUES = 60
_COLOURS = (
    *("#149a8c", "#e8a020", "#5b7fc7", "#c8553d", "#8e6bb8", "#7fb069"),
    *("#d98cb3", "#8c6d46", "#5ec5e0", "#c9c04a", "#3d5a80", "#f2a488"),
)
_REST = "#9ba5a6"


def splitting_columns(result: Result) -> list[str]:
    """Those with few enough values to split a count by, ratings first."""
    names = [*column_names(result.documents), MONTH]
    sizes = {name: len(set(_cells(result, name)) - {""}) for name in dict.fromkeys(names)}
    return sorted(
        (n for n, size in sizes.items() if 1 < size <= _MOST_VALUES),
        key=lambda n: "rating" not in n.lower(),
    )


def split_counts(result: Result, column: str | None) -> dict[str, list[int]]:
    """For each of a column's commonest values, how many sources each section counts."""
    cells = _cells(result, column) if column else ["All"] * len(result.documents)
    common = [value for value, _ in Counter(filter(None, cells)).most_common(len(_COLOURS))]
    common.sort(key=lambda value: (as_number(value) or 0, value))
    groups = [cell if cell in common else "Other" if cell else "Blank" for cell in cells]

    def counted(section: Section) -> Counter[str]:
        sentences = (result.sentences[i] for i in section.sentences)
        return Counter({each.source: groups[each.document] for each in sentences}.values())

    counts = list(map(counted, result.sections))
    values = dict.fromkeys([*common, *sorted(set(groups) - set(common))])
    return {value: [count[value] for count in counts] for value in values}


def theme_chart(result: Result, column: str | None) -> str:
    counts = split_counts(result, column)
    colours = _colours(list(counts), is_whole=not result.settings.where)
    totals = [sum(each) for each in zip(*counts.values(), strict=True)]
    rows = []
    for number, section in enumerate(result.sections):
        if not totals[number]:
            continue
        parts = (
            f'<span style="width:{own[number] / max(totals):.1%};background:{colours[value]}" '
            f'title="{escape(value)}: {own[number]:,}"></span>'
            for value, own in counts.items()
            if own[number]
        )
        name = escape(section.title + f" ({section.side})" * bool(section.side))
        label = f'<span class="name" dir="auto" title="{name}">{name}</span>'
        value = tag("span", "value", f"{totals[number]:,}")
        rows.append(tag("div", "bar", label, tag("span", "track", *parts), value))
    keys = (f'<span><i style="background:{c}"></i>{escape(v)}</span>' for v, c in colours.items())
    legend = tag("p", "quiet legend", f"<span>{escape(column)}:</span>", *keys) if column else ""
    return tag("div", "split", *rows, legend)


def _colours(values: list[str], is_whole: bool) -> dict[str, str]:
    """Numbers run from red to teal, so that low ratings read as low. A filter may have left only
    low ones, so then they run from light to dark."""
    named = [value for value in values if value not in ("Other", "Blank")]
    colours = list(_COLOURS)
    if len(named) > 1 and None not in map(as_number, named):
        shares = (i / (len(named) - 1) for i in range(len(named)))
        colours = [_between(2 * share - 1 if is_whole else share) for share in shares]
    known = dict(zip(named, colours, strict=False))
    return {value: known.get(value, _REST + "66" * (value == "Blank")) for value in values}


def _between(lean: float) -> str:
    """Red at -1, sand at 0 and teal at 1."""
    end = "#0d7569" if lean > 0 else "#b8402a"
    return f"color-mix(in oklab, {end} {abs(lean):.0%}, #ddd3b8)"


def _cells(result: Result, column: str) -> list[str]:
    if column == MONTH and column not in column_names(result.documents[:1]):
        return [(each.date or "")[:7] for each in result.documents]
    return [dict(each.columns).get(column, "") for each in result.documents]
