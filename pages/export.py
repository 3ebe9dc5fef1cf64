"""Take the summary away."""

import functools

import streamlit as st

from casum.projects import packing
from casum.ui import frame, panels
from casum.ui.locations import SAMPLES, runnable
from casum.views.exports import EXTENSIONS, export
from casum.views.markup import caption, heading, tag
from casum.views.wording import command, file_stem

FORMATS = {
    "docx": ("Word", "The summary with numbered sources, and where they disagree."),
    "markdown": ("Markdown", "The same as Word, for notes, wikis and version control."),
    "text": ("Text", "The summary alone, a sentence a line, with no sources."),
    "csv": ("CSV", "A row for each summary sentence, with its source and original wording."),
    "html": ("HTML report", "One page with figures and click-through. It opens offline."),
    "json": ("JSON", "For programs. It reopens here with the documents used and the pins."),
    "rows": ("Rows", "Every row or document, with its other columns and the themes that count it."),
}
WITH_SOURCES = {"html", "json", "rows"}

project = frame.with_project(
    "export", "Download the summary with its sources, or the whole project as one file."
)
frame.header(project)
stem = file_stem(project.name)


def whole_project() -> None:
    with st.container(border=True, horizontal=True, vertical_alignment="center"):
        about = (
            "Every file, including those left out, with the name, references, corrections, pins "
            "and earlier runs. Drop it on any casum's start page."
        )
        panels.show(tag("strong", "", "The whole project"), caption(about))
        st.download_button(
            f"Download .{packing.EXTENSION}",
            functools.partial(packing.to_file, project),
            f"{stem}.{packing.EXTENSION}",
            on_click="ignore",
            icon=":material/download:",
            help="For a backup, or to move the project to another machine.",
        )


if not (project.shown and project.shown.request.reads_like(project.request)):
    panels.note("The summary's exports wait for a summary of the documents that are in use now.")
    whole_project()
    st.stop()
result = project.shown.result

offered = [format for format in FORMATS if format != "rows" or result.settings.by == "theme"]
columns = [*st.columns(3, border=True), *st.columns(len(offered) - 3, border=True)]
for column, format in zip(columns, offered, strict=True):
    label, about = FORMATS[format]
    with column:
        holds = tag("span", "flag", "Holds the full sources") * (format in WITH_SOURCES)
        panels.show(tag("div", "format", tag("strong", "", label), holds), caption(about))
        st.download_button(
            f"Download .{EXTENSIONS[format]}",
            functools.partial(export, result, format),
            f"{stem}.{EXTENSIONS[format]}",
            on_click="ignore",
            icon=":material/download:",
            help="The same file as the command line gives.",
        )
panels.show(caption("None of these holds a document that you left out, or a path on this machine."))
whole_project()

panels.show(heading("Reproduce this run"))
sample = (str(SAMPLES / project.sample),) if project.sample else ()
if project.paths is not None and not project.left_out and not any(vars(result.choices).values()):
    flags = result.settings.departures()
    if project.folder_query:  # or else query.txt would supply it
        flags["query"] = result.settings.query
    panels.show(caption("From the original files, in the folder that holds them:"))
    st.code(runnable(command(sample + project.paths, flags)), "bash", wrap_lines=True)
panels.show(caption("From the JSON export, which also keeps your pins, dates and pasted text:"))
st.code(runnable(command([f"{stem}.json"], {})), "bash", wrap_lines=True)

panels.show(heading("Copy the text"))
st.container(key="copy").code(result.text, None, wrap_lines=True)
