"""Widgets for the settings. Each shows the project's value and writes its changes back to it."""

import functools
import pkgutil
from collections.abc import Callable, Sequence
from typing import Any

import spacy.lang
import streamlit as st

from casum.projects.project import Project
from casum.reading.language import language_name
from casum.registry import METHODS
from casum.salience.devices import available_devices
from casum.settings import OPTIONS
from casum.views import effects

# Each stop changes the samples' results. Between and beyond them, ε seldom changes a summary, and
# from 0.2 up λs makes the themes alike. The command line takes any value.
_EPSILONS = (0.0, 0.01, 0.1, 0.4, 0.9)
_SPARSITIES = (0.001, 0.01, 0.05, 0.07, 0.1, 0.15)
_RAW_EPSILONS = (0.0, 0.002, 0.003, 0.004, 0.005, 0.007, 0.01, 0.02, 0.05, 0.1, 1.0)
_LONGEST = 800
_FOR_EVERY_METHOD = {
    "genre",
    "language",
    "preset",
    "method",
    "selection",
    "parser",
    "seed",
    "solver_seconds",
}


def bound(
    name: str, value: Any, write: Callable[[Any], object], menu: Sequence[Any] | None = None
) -> dict[str, Any]:
    """The arguments that tie a widget to a value kept elsewhere, which outlasts the page.

    A value that changed behind the widget's back gets a new widget. If it were pushed into the
    old one, a message already on its way from the browser would pass for the user's change.
    """
    known = st.session_state.setdefault(f"tie-{name}", {"turn": 0, "value": value})
    if known["value"] != value:
        known = st.session_state[f"tie-{name}"] = {"turn": known["turn"] + 1, "value": value}
    key = f"{name}-{known['turn']}"

    def changed() -> None:
        # After an interrupted run, Streamlit also calls this for widgets that nobody touched.
        if (new := st.session_state[key]) != known["value"]:
            known["value"] = new
            write(new)

    tie = {"key": key, "on_change": changed}
    if menu is None:
        return {**tie, "value": value}
    return {**tie, "options": menu, "index": None if value is None else menu.index(value)}


def remembered(
    project: Project, name: str, default: Any, menu: Sequence[Any] | None = None
) -> dict[str, Any]:
    """Like `bound`, for a choice of what to look at, which this tab keeps for each project."""
    key = f"{name}-{project.id}"
    value = st.session_state.get(f"chosen-{key}", default)
    value = value if menu is None or value in menu else default
    return bound(key, value, lambda new: st.session_state.update({f"chosen-{key}": new}), menu)


def sliders(project: Project) -> None:
    """The settings that are in reach on every page."""
    settings = project.settings
    network = METHODS[settings.method].trains
    words = settings.words
    st.slider(
        min_value=min(10, words),
        max_value=max(_LONGEST, words),
        step=5,
        **tie_for(project, "words"),
    )
    whole = bool(project.shown and project.shown.result.salience.ranking)
    languages = project.shown.result.topic.languages if project.shown else ()
    uncut = bool(languages) and not any(each.has_grammar for each in languages)
    with st.container(key="effect-epsilon"):
        stops = _RAW_EPSILONS if settings.training == "paper" else _EPSILONS
        _steps(project, "epsilon", stops, disabled=whole or uncut)
        if uncut:
            st.caption("Off: only English can be cut safely, so these sentences stay whole")
        elif project.shown and project.is_current and not whole:
            st.caption(effects.of_epsilon(project.shown.result))
    st.caption("**These retrain the network**" if network else "**These run the method again**")
    st.text_input(placeholder="A question or keywords", **tie_for(project, "query"))
    with st.container(key="effect-sparsity"):
        _steps(project, "lambda_s", _SPARSITIES, disabled=not network)
        if project.shown and project.is_current and network:
            st.caption(effects.of_sparsity(project.shown.result))
    _mix(project, "lambda_a", used=network and settings.attention == "cascaded")
    _mix(project, "lambda_c", used=network and settings.attention != "hidden")


def field(project: Project, name: str) -> None:
    """A menu or a number box for any setting."""
    option, settings = OPTIONS[name], project.settings
    unused = not METHODS[settings.method].trains and name not in _FOR_EVERY_METHOD
    if menu := option.choices:
        if name == "device":
            menu = tuple(dict.fromkeys(["auto", *available_devices(), settings.device]))
        st.selectbox(disabled=unused, **tie_for(project, name, menu=menu))
    elif name == "language":
        names = {"auto": "auto", settings.language: settings.language} | _languages()
        help = "Read every document in this language. auto tells each one's from its text."
        tie = tie_for(project, name, menu=list(names), help=help)
        st.selectbox(format_func=names.__getitem__, **tie)
    else:
        low, high, step = (option.kind(limit) for limit in (option.low, option.high, 1))
        st.number_input(
            min_value=low, max_value=high, step=step, disabled=unused, **tie_for(project, name)
        )


@functools.cache
def _languages() -> dict[str, str]:
    """The name of each that spaCy has data for, by code. Loading them all would take seconds, so
    one whose tokenizer is missing is refused only when it is chosen."""
    codes = (each.name for each in pkgutil.iter_modules(spacy.lang.__path__) if each.ispkg)
    names = {code: language_name(code) for code in codes}
    return {code: names[code] for code in sorted(names, key=names.__getitem__) if code != "xx"}


def tie_for(
    project: Project,
    name: str,
    value: Any = None,
    menu: Sequence[str] | None = None,
    help: str = "",
) -> dict[str, Any]:
    """The arguments of a widget for one setting."""
    option = OPTIONS[name]
    value = getattr(project.settings, name) if value is None else value
    # ε is a different kind of slider under each training.
    key = f"{name}-{project.id}-{project.settings.training}"
    tie = bound(key, value, lambda new: project.change(**{name: new}), menu)
    return {"label": option.label, "help": help or option.help, **tie}


def _steps(project: Project, name: str, steps: tuple[float, ...], disabled: bool) -> None:
    options = sorted({*steps, getattr(project.settings, name)})
    tie = tie_for(project, name)
    st.select_slider(options=options, format_func="{:g}".format, disabled=disabled, **tie)


def _mix(project: Project, name: str, used: bool) -> None:
    """Until it is fixed, the slider shows the learned value. Moving it fixes it."""
    fixed = getattr(project.settings, name)
    epochs = project.shown.result.salience.epochs if project.shown else ()
    learned = round(getattr(epochs[-1], name), 2) if epochs else 0.5
    with st.container(gap=None, key=f"mix-{name}"):
        tie = tie_for(project, name, learned if fixed is None else fixed)
        st.slider(min_value=0.0, max_value=1.0, step=0.01, disabled=not used, **tie)
        st.toggle(
            f"Learn λ{name[-1]}",
            help="On: training finds the value. Off: it stays where the slider is.",
            disabled=not used,
            **bound(
                f"learn-{name}-{project.id}",
                fixed is None,
                lambda learn: project.change(**{name: None if learn else learned}),
            ),
        )
