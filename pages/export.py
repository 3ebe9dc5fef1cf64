"""Take the summary away."""

import functools
import re

import streamlit as st

from casum.ui import frame, panels
from casum.views.exports import EXTENSIONS, export
from casum.views.markup import caption, heading, tag
from casum.views.wording import command

FORMATS = {
    "docx": ("Word", "The summary with numbered sources, and where they disagree."),
    "markdown": ("Markdown", "The same as Word, for notes, wikis and version control."),
    "text": ("Text", "The summary alone, a sentence a line, with no sources."),
    "csv": ("CSV", "A row for each summary sentence, with its source and original wording."),
    "html": ("HTML report", "One page with figures and click-through. It opens offline."),
    "json": ("JSON", "Reopens here with its documents, settings and pins."),
}
WITH_SOURCES = {"html", "json"}

project, result = frame.with_result(
    "export", "Download the summary with its sources, or save the whole topic to reopen later."
)
if not (project.shown and project.shown.request.reads_like(project.request)):
    panels.note("Exports wait for a summary of the documents that are in use now.")
    st.stop()
stem = re.sub(r"\W+", "-", project.name.lower()).strip("-") or "summary"

columns = [*st.columns(3, border=True), *st.columns(3, border=True)]
for column, (format, (label, about)) in zip(columns, FORMATS.items(), strict=True):
    with column:
        holds = tag("span", "flag", "Holds the full sources") * (format in WITH_SOURCES)
        panels.show(tag("div", "format", tag("strong", "", label), holds), caption(about))
        st.download_button(
            f"Download .{EXTENSIONS[format]}",
            functools.partial(export, result, format),
            f"{stem}.{EXTENSIONS[format]}",
            on_click="ignore",
            icon=":material/download:",
            help=f"The same file as `casum summarize --format {format}` gives.",
        )
panels.show(caption("No export holds a document that you left out, or a path on this machine."))

panels.show(heading("Reproduce this run"))
if project.paths and not project.left_out and not any(vars(result.choices).values()):
    flags = result.settings.departures()
    if project.folder_query:  # or else query.txt would supply it
        flags["query"] = result.settings.query
    panels.show(caption("From the original files:"))
    st.code(command(project.paths, flags), "bash", wrap_lines=True)
panels.show(caption("From the JSON export, which also keeps your pins, dates and pasted text:"))
st.code(command([f"{stem}.json"], {}), "bash", wrap_lines=True)

panels.show(heading("Copy the text"))
st.container(key="copy").code(result.text, None, wrap_lines=True)
