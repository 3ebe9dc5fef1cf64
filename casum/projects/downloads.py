"""Fetching the optional models in the background, once for all of the app's tabs and jobs."""

import threading
from collections.abc import Iterator, Sequence

from casum.errors import InputError
from casum.models import Model

_POLL = 0.2

_lock = threading.Lock()
_under_way: dict[Model, threading.Thread] = {}
failed: set[Model] = set()
"""These are not tried again until asked for, or with no network every click would wait."""


def missing(models: Sequence[Model]) -> list[Model]:
    return [model for model in models if model.folder() is None]


def fetching(models: Sequence[Model], again: bool = False) -> Iterator[tuple[float, str]]:
    """Fetch those that are missing, yielding the share that is done and what is being done.

    `again` takes all of them, even those that are here or that failed. A download goes on when its
    caller stops waiting.
    """
    wanted = models if again else [model for model in missing(models) if model not in failed]
    for number, model in enumerate(wanted):
        with _lock:
            if not (model in _under_way and _under_way[model].is_alive()):
                _under_way[model] = threading.Thread(
                    target=_fetch, args=(model, again), daemon=True
                )
                _under_way[model].start()
            thread = _under_way[model]
        while thread.is_alive():
            which = f"model {number + 1} of {len(wanted)}"
            yield number / len(wanted), f"Downloading {which} (needed only once): {model.name}"
            thread.join(_POLL)


def _fetch(model: Model, again: bool) -> None:
    try:
        model.fetch(again)
        failed.discard(model)
    except InputError:
        failed.add(model)
