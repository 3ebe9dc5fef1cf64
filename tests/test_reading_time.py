"""No run of characters makes a reader's time grow much faster than its input."""

import contextlib
import html
import json
import time

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from stages import split
from test_reading_blocks import word
from test_reading_formats import A, column, opened, pdf

from casum.errors import InputError

MAIL = "From: a@example.org\nTo: b@example.org\nSubject: Ferry\n\n"
CUE = "1\n00:00:01,000 --> 00:00:02,000\n"
WRITERS = {
    "a.txt": lambda run: f"{A}\n\nSee {run}5\n\n{A}",
    "top.txt": lambda run: f"{run}5\n\n{A}",
    "talk.txt": lambda run: f"Ada: {A}\nIvo: Do you see it now?\nAda: {run}5\n{run}",
    "a.md": lambda run: f"{A}\n\nSee {run}5",
    "a.html": lambda run: f"<p>{A}<p>See {html.escape(run)}5",
    "a.xml": lambda run: f"<DOC><TEXT>{A} {run}5</TEXT></DOC>",
    "a.csv": lambda run: f"id,text\n1,{A}\n2,{run}5",
    "a.jsonl": lambda run: json.dumps({"text": f"{A} {run}5", "date": run}),
    "a.eml": lambda run: f"{MAIL}{A}\n\n{run}5\n\nOn {run} wrote:\n> {run}",
    "a.srt": lambda run: f"{CUE}{A} {run}5",
    "a.rtf": lambda run: f"{{\\rtf1 {A}\\par {run}5}}",
    "a.docx": lambda run: word((A, None), (f"See {run}5", None)),
    "a.pdf": lambda run: pdf(column([A, f"See {run}5"])),
}
SIGNS = ".!?,:;-_*#>=|\"'“[]()<{&\\/@ \t\n1aA"
SMALL, GROWTH = 2_000, 8


def seconds(name, run):
    data, least = WRITERS[name](run), float("inf")
    for _ in range(2):  # the first may import a library
        start = time.process_time()
        with contextlib.suppress(InputError):
            split(opened(name, data).documents)
        least = min(least, time.process_time() - start)
    return least


@pytest.mark.parametrize("name", WRITERS)
@settings(max_examples=12, deadline=None)
@given(st.text(SIGNS, min_size=1, max_size=2))
@example(".")
@example(" .")
def test_time_grows_with_size_and_not_its_square(name, unit):
    """Eight times the text may take 32 times as long. Its square would take 64."""
    small, large = (seconds(name, unit * (size // len(unit))) for size in (SMALL, SMALL * GROWTH))
    assert large < 4 * GROWTH * max(small, seconds(name, "word " * (SMALL // 5)))
