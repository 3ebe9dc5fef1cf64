"""Summaries of many documents in which every word is traceable to its source."""

import importlib
from typing import TYPE_CHECKING, Any

from casum.document import Document
from casum.errors import Cancelled, InputError
from casum.settings import Settings

if TYPE_CHECKING:
    from casum.api import ask, compressions, summarize
    from casum.result import Result
    from casum.selection.summary import Place

__version__ = "0.1.0"
__all__ = [
    "Cancelled",
    "Document",
    "InputError",
    "Place",
    "Result",
    "Settings",
    "ask",
    "compressions",
    "summarize",
]

# Loaded on first use, so that `import casum` needs neither torch nor spaCy.
_HOMES = {
    "Place": "casum.selection.summary",
    "Result": "casum.result",
    "ask": "casum.api",
    "compressions": "casum.api",
    "summarize": "casum.api",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'casum' has no attribute {name!r}")
    return getattr(importlib.import_module(_HOMES[name]), name)
