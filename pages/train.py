"""Choose how the network is built and trained, and watch it learn."""

import streamlit as st

from casum.projects.project import Project
from casum.ui import controls, frame, panels
from casum.views import figures
from casum.views.markup import heading

GROUPS = {
    "Run": ("genre", "epochs", "device", "seed"),
    "Recipe": ("preset", "method", "training", "selection", "parser", "solver_seconds"),
    "Architecture": (
        "themes",
        "hidden",
        "cell",
        "attention",
        "hidden_score",
        "output_score",
        "paper_rows",
    ),
}


def monitor(project: Project) -> None:
    job = project.job if project.job and project.job.trains else None
    if job:
        epochs, total, seconds = job.epochs[:], job.request.settings.epochs, job.seconds
    elif project.shown:
        epochs = list(project.shown.result.salience.epochs)
        total, seconds = len(epochs), project.shown.seconds or 0
    else:
        return
    if not epochs:
        panels.note("Preparing the run…" if job else "This method has no network to train.")
        return
    last = epochs[-1]
    readings = {
        "Epoch": (f"{last.number:,} of {total:,}", "Passes over the topic so far."),
        "Loss": (f"{last.loss:.4g}", "Reconstruction and sparsity together. Lower is better."),
        "λa": (f"{last.lambda_a:.2f}", "The attention mix at this epoch."),
        "λc": (f"{last.lambda_c:.2f}", "The theme mix at this epoch."),
        "Device": (last.device.upper(), "Where the network was trained."),
        "Time": (f"{seconds:.1f} s" if seconds else "–", "From reading to the summary."),
    }
    for column, label in zip(st.columns([2, 1, 1, 1, 1, 1]), readings, strict=True):
        column.metric(label, readings[label][0], help=readings[label][1])
    loss, mixes = st.columns([3, 2], gap="medium")
    with loss:
        panels.chart(figures.loss_curves(epochs), "loss")
    with mixes:
        panels.chart(figures.mix_curves(epochs), "mixes")


project = frame.with_project(
    "train", "Watch the network learn a topic's themes, and change how it does."
)
frame.header(project, progress=False)

with st.container(horizontal=True, vertical_alignment="bottom"):
    for name in GROUPS["Run"]:
        controls.field(project, name)
    st.button(
        "Train",
        icon=":material/play_arrow:",
        type="primary",
        on_click=project.train,
        help="Start afresh with these settings. A changed setting also retrains by itself.",
    )
    frame.stop_button(project)
with st.container():
    if project.job and project.job.request != project.request:
        panels.note("Your changes will apply when this run ends. Press Train to apply them now.")
    elif project.job and project.shown:
        panels.note("Until this run ends, the other pages keep the last result.")
frame.live(project, monitor)

for column, group in zip(st.columns(2, gap="large"), ("Architecture", "Recipe"), strict=True):
    with column:
        panels.show(heading(group))
        names = GROUPS[group]
        for cell, pair in zip(st.columns(2), (names[::2], names[1::2]), strict=True):
            with cell:
                for name in pair:
                    controls.field(project, name)
