"""The groups for saved projects, and for the pages without a browser. The user's own projects
are never touched."""

import os
import tempfile
from collections.abc import Iterator
from pathlib import Path
from unittest import mock

import casum
from benchmarks.library import SHAPES
from benchmarks.timing import Bench, Row, in_new_process, medians, seconds, timed
from casum.projects import intake
from casum.projects.library import Library
from casum.projects.project import Project
from casum.reading.sources import Upload

_PATIENCE = 600  # seconds


def projects(bench: Bench) -> Iterator[Row]:
    def once(uploads: list[Upload]) -> tuple[float, ...]:
        with tempfile.TemporaryDirectory() as folder:
            project, made = timed(_summarised, Library(Path(folder)), uploads)
            opening = seconds(lambda: Library(Path(folder)).get(project.id).shown.result.text)
            return made, opening, seconds(casum.summarize, uploads)

    for size, rounds in ((250, 5), (bench.large(5000), 1)):
        made, opening, full = medians(once(_uploads(bench, size, s)) for s in bench.skips(rounds))
        yield Row(f"making and saving a project, {size:,} sentences", made, "a full run", full)
        yield Row(f"opening a saved project, {size:,} sentences", opening, "a full run", full)


def pages(bench: Bench) -> list[Row]:
    # AppTest makes app.py the main module, which every later worker process would then run.
    return in_new_process(_pages, bench)


def _pages(bench: Bench) -> list[Row]:
    from streamlit.testing.v1 import AppTest

    from casum.ui import session
    from casum.ui.locations import FRONTEND

    def rerun(page: str) -> float:
        app.switch_page(f"pages/{page}.py").run()
        if app.exception:
            raise RuntimeError(app.exception[0].message)
        return seconds(app.run)

    rows = []
    with mock.patch.dict(os.environ, {session.NO_SAVE: "1"}):
        for size in (250, bench.large(5000)):
            uploads = _uploads(bench, size)
            project = _summarised(session.library(), uploads)
            full = seconds(casum.summarize, uploads)
            app = AppTest.from_file(FRONTEND / "app.py", default_timeout=_PATIENCE)
            app.query_params["topic"] = project.id
            app.run()
            times = {}
            for shape in SHAPES:
                project.change(by=shape)
                project.advance(_PATIENCE)
                shown = session.PAGES if shape == "list" else ["summary"]
                times |= {f"{page.title()}, `by={shape}`": rerun(page) for page in shown}
            slowest = max(times, key=times.__getitem__)
            work = f"the slowest page's rerun ({slowest}), {size:,} sentences"
            rows.append(Row(work, times[slowest], "a default summary", full))
    return rows


def _uploads(bench: Bench, size: int, skip: int = 0) -> list[Upload]:
    return [
        Upload(f"{each.date}-{each.name}", each.text.encode()) for each in bench.news(size, skip)
    ]


def _summarised(library: Library, uploads: list[Upload]) -> Project:
    project = intake.add(library, None, uploads).project
    project.advance(_PATIENCE)
    if project.shown is None:
        raise RuntimeError(project.failure.message)
    return project
