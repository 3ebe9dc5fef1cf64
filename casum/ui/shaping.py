"""The Summary page's controls: its shape, and which documents it is about."""

import datetime
from collections import Counter

import streamlit as st

from casum.analysis.columns import as_number, column_names
from casum.conditions import Condition
from casum.projects.project import Project
from casum.result import Result
from casum.settings import OPTIONS
from casum.ui import controls, outcomes, panels
from casum.views.markup import caption
from casum.views.theme_chart import splitting_columns, theme_chart

_SHAPES = {"list": "List", "theme": "By theme", "date": "By date", "document": "By document"}
_COMPARISONS = {
    "=": "is",
    "!=": "is not",
    "<=": "is at most",
    "<": "is under",
    ">=": "is at least",
    ">": "is over",
}
_MOST_OFFERED = 200


def toolbar(project: Project) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom", key="shaping"):
        tie = controls.tie_for(project, "by", menu=list(_SHAPES))
        default = list(_SHAPES)[tie.pop("index")]
        st.segmented_control(default=default, required=True, format_func=_SHAPES.__getitem__, **tie)
        if project.settings.by == "theme":
            most = int(OPTIONS["themes"].high)
            st.number_input(
                min_value=1, max_value=most, width=130, **controls.tie_for(project, "themes")
            )
        _since(project)
        _filters(project)


def chart(project: Project, result: Result) -> None:
    column = None
    if columns := splitting_columns(result):
        column = st.selectbox(
            "Split by",
            format_func=lambda name: name or "Nothing",
            width=260,
            help="Divide each theme's count by a column of the table, or by month.",
            **controls.remembered(project, "split", columns[0], [*columns, ""]),
        )
    panels.show(theme_chart(result, column))


def _since(project: Project) -> None:
    def named(day: str) -> str:
        return "{0.day} {0:%b %Y}".format(datetime.date.fromisoformat(day)) if day else "The start"

    days = sorted({each.date for each in project.request.documents if each.date and each.day})
    if len(menu := sorted({"", *days[1:], project.settings.since})) > 1:
        help = "Summarise only what the documents from this day add to the earlier ones."
        tie = controls.tie_for(project, "since", menu=menu, help=help)
        st.selectbox(format_func=named, width=160, **tie)


def _filters(project: Project) -> None:
    documents, where = project.request.documents, project.settings.where
    if where:
        st.multiselect(
            OPTIONS["where"].label,
            where,
            default=where,
            key=(key := f"where-{project.id}-{hash(where)}-{len(project.runs)}"),
            on_change=lambda: project.change(where=tuple(st.session_state[key])),
            width=300,
            help="Only rows that meet all of these are used. Remove one with its ×.",
        )
    if not (names := column_names(documents)):
        return
    with st.popover("Filter rows", icon=":material/filter_list:", help="Use only some rows."):
        column = st.selectbox("Column", names, help="Any of the table's but its text.", width=300)
        comparison = st.selectbox(
            "Comparison",
            _COMPARISONS,
            format_func=_COMPARISONS.__getitem__,
            help="Numbers and dates are compared as such, and text in any case.",
        )
        held = Counter(filter(None, (dict(each.columns).get(column) for each in documents)))
        common = (cell for cell, _ in held.most_common(_MOST_OFFERED))
        value = st.selectbox(
            "Value",
            sorted(common, key=lambda cell: (as_number(cell) or 0, cell)),
            index=None,
            accept_new_options=True,
            help="Pick one, or type another. Write a date as YYYY-MM-DD, or a month as YYYY-MM.",
        )

        def add() -> None:
            condition = str(Condition(column, comparison, value or ""))
            every = tuple(dict.fromkeys((*project.settings.where, condition)))
            outcomes.attempt(lambda: project.change(where=every))

        st.button("Add the filter", on_click=add, disabled=not value, help="Filters add up.")
        panels.show(caption("The summary, its counts and Ask then use only those rows."))
