"""HTML on a page. Users' text goes through here, since Streamlit reads most strings as Markdown."""

import re
from collections.abc import Callable, Iterable
from html import escape
from importlib.resources import files
from typing import Any, Literal

import plotly.graph_objects as go
import streamlit as st

from casum.settings import OPTIONS, flag
from casum.views.markup import caption, tag

_PANEL, _PAGE = (
    files("casum.ui").joinpath(name).read_text(encoding="utf-8") for name in ("panel.js", "page.js")
)
_LABELS = {flag(name): f"“{option.label}”" for name, option in OPTIONS.items()}
_LABELS["--text-column"] = "“Text column”"


def show(*html: str) -> None:
    st.html(tag("div", "casum", *html))


def clickable(key: str, html: str, **actions: Callable[[str], object]) -> None:
    """Show `html`. A click on an element calls the action named by its `data-do`."""

    def act() -> None:
        if click := st.session_state[key].get("click"):
            actions[click["do"]](click["on"])

    panel = st.components.v2.component(
        "casum_panel", html='<div class="casum"></div>', js=_PANEL, isolate_styles=False
    )
    panel(key=key, data=html, on_click_change=act)


def page_script(cookie: str, place: str) -> None:
    """Run page.js, which scrolls to the top when `place` changes."""
    with st.container(key="script"):
        script = st.components.v2.component("casum_page", js=_PAGE)
        script(key="page-script", data={"cookie": cookie, "place": place})


def note(text: str, kind: Literal["info", "warning", "error"] = "info") -> None:
    role = "status" if kind == "info" else "alert"
    show(f'<p class="note {kind}" role="{role}">{escape(without_flags(text))}</p>')


def refusal(message: str) -> None:
    note(message, "error")


def scrolling(messages: Iterable[str]) -> None:
    show(tag("div", "scroll skipped", *(caption(without_flags(each)) for each in messages)))


def without_flags(message: str) -> str:
    """A message that was written for the command line, naming the app's controls instead."""
    message = re.sub(r" \((--[a-z-]+)\)", lambda m: "" if m[1] in _LABELS else m[0], message)
    message = message.replace(
        "Run casum fetch --again.", "Replace it on the Ask page, under Models."
    )
    message = re.sub(r" Run casum fetch[^.]*\.", "", message)  # the app fetches them itself
    return re.sub(r"(?<!\S)(--[a-z-]+)( [a-z]+)?", _control, message)


def _control(found: re.Match[str]) -> str:
    """For example, "--by list" is “Shape: list”, and "--words to" is “Length in words” to."""
    name, after = found[1], found[2] or ""
    option = OPTIONS.get(name[2:].replace("-", "_"))
    if option and after.strip() in option.choices:
        return f"“{option.label}:{after}”"
    return _LABELS.get(name, name) + after


def chart(figure: go.Figure, key: str, **options: Any) -> None:
    st.plotly_chart(figure, key=key, config={"displayModeBar": False}, **options)
