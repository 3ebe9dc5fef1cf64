"""Two runs or methods side by side."""

import functools
from html import escape

import streamlit as st

from casum.projects.comparisons import comparisons
from casum.projects.intake import add_references, remove_reference
from casum.ui import frame, intake, panels
from casum.ui.controls import remembered
from casum.views import comparison
from casum.views.markup import button, caption, heading, tag
from casum.views.wording import cautions, count

project, _ = frame.with_result(
    "compare", "Put two runs or two methods side by side, and score them against references."
)
assert project.shown
requests = comparisons(project.shown.request, project.runs)

labels, jobs = [], []
for index, column in enumerate(st.columns(2, gap="medium")):
    label = column.selectbox(
        ("Compare", "With")[index],
        **remembered(project, f"side-{index}", list(requests)[index], list(requests)),
        help="Another method runs with this summary's length, focus and pins. Recent runs are "
        "kept too: move a slider, and compare before and after.",
    )
    labels.append(label)
    jobs.append(project.trial(index, requests[label]))
left, right = (frame.outcome(job, label) for job, label in zip(jobs, labels, strict=True))

if project.references:
    sides = [(labels[0], left), (labels[1], right)]
    texts = [reference.text for reference in project.references]
    references = count(len(project.references), "reference")
    about = f"Overlap with {references}, as F ×100 at each summary's length. Higher is closer."
    panels.show(comparison.rouge_table(sides, texts), caption(about))
for column, (own, other) in zip(
    st.columns(2, gap="medium"), ((left, right), (right, left)), strict=True
):
    with column:
        size = f"{count(len(own.summary), 'sentence')}, {count(own.words, 'word')}"
        notes = (caption(panels.without_flags(each)) for each in cautions(own))
        panels.show(heading(size), *notes, comparison.against(own, other))

panels.show(heading("References"))
rows = (
    tag(
        "div",
        "row",
        escape(each.name),
        tag("span", "quiet", count(len(each.text.split()), "word")),
        tag("span", "tools", button("Remove", "remove", each.name, "Stop scoring against this")),
    )
    for each in project.references
)
panels.clickable("references", "".join(rows), remove=functools.partial(remove_reference, project))
intake.uploader(
    "Add summaries that people wrote, to score against with ROUGE",
    "One summary a file, in plain text. They are used for scoring only: the summariser never sees "
    "them.",
    functools.partial(add_references, project),
)
