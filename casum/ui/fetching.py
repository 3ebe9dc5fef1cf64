"""Showing the models' downloads, and what to do when one failed."""

import time
from collections.abc import Sequence

import streamlit as st

from casum.models import Model
from casum.projects import downloads
from casum.ui import panels


def wait_for(models: Sequence[Model], again: bool = False) -> None:
    place, started = st.empty(), time.monotonic()
    for done, doing in downloads.fetching(models, again):
        place.progress(done, f"{doing} · {time.monotonic() - started:.0f} s")
    place.empty()


def offer_retry(models: Sequence[Model]) -> bool:
    """Say which could not be fetched, if any. True if the user has just had them tried again."""
    failed = [model for model in downloads.missing(models) if model in downloads.failed]
    if not failed:
        return False
    with st.container(horizontal=True, vertical_alignment="center"):
        panels.note(
            f"Could not download {', '.join(model.name for model in failed)}. casum still works "
            "without, but matches meanings less well. Check the network and the disk.",
            "warning",
        )
        if pressed := st.button("Download again", help="Your documents are not sent anywhere."):
            downloads.failed.difference_update(failed)
    return pressed
