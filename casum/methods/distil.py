"""A topic to Salience, by the method that the settings name."""

import dataclasses
import pkgutil
from collections.abc import Callable

from casum.analysis.analysis import Analysis
from casum.methods.method import Inputs
from casum.notices import Kind, Notice
from casum.registry import METHODS
from casum.salience.salience import Progress, Salience
from casum.settings import Settings

Distil = Callable[[Inputs], Salience]


def distil(analysis: Analysis, settings: Settings, progress: Progress | None = None) -> Salience:
    method, query = (
        METHODS[settings.method],
        analysis.query(
            settings.query if METHODS[settings.method].uses_query else "", settings.device
        ),
    )
    function: Distil = pkgutil.resolve_name(f"casum.methods.{method.function}")
    by_theme = settings.by == "theme" and method.trains
    found = analysis.themes(settings.themes, settings.device).themes if by_theme else ()
    themes = tuple(theme.sentences for theme in found)
    salience = function(Inputs(analysis.topic, query, settings, progress, themes))
    notices = []
    if settings.query and not method.uses_query:
        notices.append(f"The method {settings.method} takes no account of a query.")
    about_query = (Notice(Kind.QUERY, text) for text in notices)
    return dataclasses.replace(salience, notices=(*salience.notices, *about_query))
