"""What a summary can be compared with."""

import dataclasses
from collections.abc import Sequence

from casum.projects.jobs import Run
from casum.record import Request
from casum.registry import OFFERED
from casum.settings import OPTIONS
from casum.views.wording import differences


def comparisons(now: Request, runs: Sequence[Run]) -> dict[str, Request]:
    """By label: the summary as it stands, earlier runs, then other methods with its settings."""
    requests = {"This summary": now}
    for run in reversed(runs):
        if run.request != now:
            label = f"Earlier run: {differences(run.request, now)}"
            while label in requests:
                label += " (older)"
            requests[label] = run.request
    # LexRank leads, as the best known of the baselines.
    methods = sorted(OFFERED, key=lambda name: name != "lexrank")
    for setting, values in {"method": methods, "preset": OPTIONS["preset"].choices}.items():
        for value in values:
            if (settings := now.settings.revise(**{setting: value})) != now.settings:
                requests[f"{setting.title()}: {value}"] = dataclasses.replace(
                    now, settings=settings
                )
    return requests
