"""Two runs or methods side by side."""

import streamlit as st

from casum.reading.sources import Upload, read
from casum.ui import frame, intake, panels
from casum.ui.comparisons import comparisons
from casum.views import comparison
from casum.views.markup import caption, heading
from casum.views.wording import cautions, count

project, _ = frame.with_result(
    "compare", "Put two runs or two methods side by side, and score them against references."
)
assert project.shown
requests = comparisons(project.shown.request, project.runs)


def add_references(uploads: list[Upload]) -> None:
    project.references += tuple(document.text for document in read(uploads).documents)


labels, jobs = [], []
for index, column in enumerate(st.columns(2, gap="medium")):
    label = column.selectbox(
        ("Compare", "With")[index],
        list(requests),
        index=index,
        key=f"side-{index}-{project.id}",
        help="Another method runs with this summary's length, focus and pins. Recent runs are "
        "kept too: move a slider, and compare before and after.",
    )
    labels.append(label)
    jobs.append(project.trial(index, requests[label]))
left, right = (frame.outcome(job, label) for job, label in zip(jobs, labels, strict=True))

if project.references:
    sides = [(labels[0], left), (labels[1], right)]
    references = count(len(project.references), "reference")
    about = f"Overlap with {references}, as F ×100 at each summary's length. Higher is closer."
    panels.show(comparison.rouge_table(sides, project.references), caption(about))
for column, (own, other) in zip(
    st.columns(2, gap="medium"), ((left, right), (right, left)), strict=True
):
    with column:
        size = f"{count(len(own.summary), 'sentence')}, {count(len(own.text.split()), 'word')}"
        panels.show(heading(size), *map(caption, cautions(own)), comparison.against(own, other))

panels.show(heading("References"))
intake.last_refusal()
intake.uploader(
    "Add summaries that people wrote, to score against with ROUGE",
    "One summary a file. They are used for scoring only: the summariser never sees them.",
    add_references,
)
if project.references and st.button("Forget the references", help="To score against others."):
    project.references = ()
    st.rerun()
