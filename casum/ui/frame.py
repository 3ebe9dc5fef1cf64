"""What surrounds every page: the links, the sidebar, and word of any run that is under way."""

from collections.abc import Callable
from html import escape
from importlib.resources import files

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from casum.errors import InputError
from casum.projects.intake import Outcome
from casum.projects.jobs import Job
from casum.projects.library import UNDO_DAYS, Library
from casum.projects.project import Project
from casum.result import Result
from casum.ui import access, controls, intake, outcomes, panels, privacy, session, shelf
from casum.views import markup
from casum.views.wording import count, describe, differences, genre_used, languages_used

_STYLE = markup.STYLE + files("casum.ui").joinpath("app.css").read_text(encoding="utf-8")
_ICON = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32">'
    '<rect width="32" height="32" rx="7" fill="#0d7569"/>'
    '<path d="M8 10h16M8 16h11M8 22h6" stroke="#fff" stroke-width="3" stroke-linecap="round"/>'
    "</svg>"
)
# A run that ends within this many seconds appears at once, with no progress bar in between.
_PATIENCE = 0.7
_POLL = 0.5


def enter(name: str) -> Project | None:
    """Every page starts with this, since a first visit straight to a page skips app.py.

    It returns the project that this tab has open."""
    st.set_page_config(f"{name.title()} · casum", _ICON, "wide", initial_sidebar_state=270)
    privacy.never_look_up_addresses()  # for `streamlit run`, which has no earlier place to do it
    session.route()
    st.html(f"<style>{_STYLE}</style>")
    try:
        library = session.library()
    except InputError as error:
        panels.refusal(str(error))
        st.stop()
    access.require_key(library)
    if st.session_state.get("page") != name:
        st.session_state["page"] = name
        outcomes.forget()
    project = _current(library)
    panels.page_script(access.cookie(library), f"{name} {session.topic()}")
    with st.container(horizontal=True, gap="xsmall", key="links"):
        for page in session.PAGES:
            session.link(page)
    if project:
        project.advance(_PATIENCE)
    with st.sidebar:
        _sidebar(library, project)
    return project


def with_project(name: str, purpose: str) -> Project:
    """Enter a page that needs a topic. Without one, it offers the others and ends."""
    project = enter(name)
    if project is None:
        st.title(name.title(), anchor=False)
        panels.show(markup.tag("p", "lede", escape(purpose)))
        status()
        session.link("documents", "Add your own documents")
        shelf.projects(then=name)
        intake.samples(then=name)
        st.stop()
    return project


def status() -> DeltaGenerator:
    """What must be seen wherever the page is scrolled to."""
    library = session.library()
    # Always one container, so that what follows keeps its place and is not drawn afresh.
    with (container := st.container(key="status", gap="xsmall")):
        if library.folder is None:
            warning = (
                "Nothing is being saved: topics last until casum stops. Export one to keep it."
            )
            panels.note(warning, "warning")
        for project in library.unsaved:
            panels.refusal(
                f"The latest changes to “{project.name}” are not saved: {project.unsaved}. What "
                "was saved before is safe. Make room on the disk, or export the project."
            )
        outcomes.show()
    return container


def with_result(name: str, purpose: str) -> tuple[Project, Result]:
    """Enter a page that needs a result, and end it if there is none yet."""
    project = with_project(name, purpose)
    shown = project.shown
    header(project)
    if shown is None:
        st.stop()
    return project, shown.result


def header(project: Project, progress: bool = True) -> None:
    """The topic's name, and where what follows came from. A page that shows a running job in its
    own way turns `progress` off."""
    facts = (
        _facts(project.shown.result) if project.shown else count(len(project.documents), "document")
    )
    panels.show(f'<h1 class="topic"><bdi>{escape(project.name)}</bdi></h1>', markup.caption(facts))
    with status():
        if project.job and not progress:
            return
        if project.job:
            live(project, _progress)
        elif project.failure:
            panels.refusal(project.failure.message)
        if project.shown and not project.is_current:
            made_with = differences(project.shown.request, project.request)
            panels.note(f"Still showing the last result, made with {made_with}.", "warning")
        if project.failure:
            with st.container(horizontal=True):
                if project.shown:
                    st.button("Undo", on_click=project.undo, help="Go back to the last result.")
                st.button(
                    "Try again", on_click=project.train, help="Run with the present settings."
                )


def live(project: Project, draw: Callable[[Project], None]) -> None:
    """Draw part of a page over and over while the project's job runs, then the whole page."""
    job = project.job

    @st.fragment(run_every=_POLL if job else None)
    def poll() -> None:
        if job and (job.finished or project.job is not job):
            st.rerun()
        draw(project)

    poll()


def outcome(job: Job, label: str) -> Result:
    """The result of a job on the side. Until there is one, the page ends here."""
    job.wait(_PATIENCE)
    if job.run:
        return job.run.result
    if job.error is not None:
        panels.refusal(f"{label} gave no summary. {job.error}")
        st.stop()

    @st.fragment(run_every=_POLL)
    def poll() -> None:
        if job.finished:
            st.rerun()
        panels.note(f"{label} is running: {job.seconds:.0f} s so far.")

    poll()
    st.stop()


def stop_button(project: Project) -> None:
    def stop() -> None:
        project.stop()
        st.session_state["stopped"] = True

    st.button(
        "Stop",
        icon=":material/stop:",
        on_click=stop,
        disabled=project.job is None,
        help="Stop this run and keep the last result.",
    )


def _progress(project: Project) -> None:
    if job := project.job:
        done, total = len(job.epochs), job.request.settings.epochs
        stage = "Reading the documents" if job.trains and not done else "Choosing sentences"
        if job.request.settings.by == "theme" and not done:
            stage = "Finding the themes"
        text = f"Training: epoch {done:,} of {total:,}" if 0 < done < total else stage
        share, text = job.download or (min(done / total, 1), text)
        with st.container(horizontal=True, vertical_alignment="center"):
            st.progress(share, f"{text} · {job.seconds:.0f} s")
            stop_button(project)


def _facts(result: Result) -> str:
    settings = result.settings
    told = ("words", "genre", "language")
    departures = {k: v for k, v in settings.departures().items() if k not in told}
    facts = [
        count(len(result.documents), "document"),
        f"{len(result.topic.skipped):,} skipped" * bool(result.topic.skipped),
        count(len(result.sentences), "sentence"),
        genre_used(result),
        languages_used(result),
        f"summary of {result.words:,} of {count(settings.words, 'word')}",
        describe(departures) or "default settings",
    ]
    return " · ".join(filter(None, facts))


def _current(library: Library) -> Project | None:
    if (id := session.topic()) is None:
        return None
    try:
        if project := library.get(id):
            return project
        reason = "That topic was deleted, or was never saved."
    except InputError as error:
        reason = str(error)
    session.switch(None)
    outcomes.attempt(lambda: Outcome(refused=[reason]))
    return None


def _sidebar(library: Library, project: Project | None) -> None:
    panels.show('<p class="brand">casum</p>')
    if st.session_state.pop("stopped", False):
        st.toast("Stopped. Any earlier result is kept, with its settings.")
    if project is None:
        kept = "on this machine, for your account alone" if library.folder else "in memory only"
        st.caption("Summaries in which every word is traceable to its source.")
        st.caption(f"Your documents are kept {kept}. Nothing is sent anywhere.")
        if library.folder:
            panels.show(markup.caption(str(library.folder)))
        return
    # By name, since a menu whose order changed with every edit would be a new widget each time.
    listings = sorted(library.listings(), key=lambda each: each.name.casefold())
    names = {each.id: each.name for each in listings} | {project.id: project.name}
    st.selectbox(
        "Topic",
        format_func=lambda id: names.get(id, ""),
        help="Each has its own documents, settings and pins, and each tab its own topic.",
        **controls.bound(
            f"topic-{hash(tuple(names.items()))}", project.id, session.switch, list(names)
        ),
    )
    with st.container(horizontal=True):
        if st.button("All topics", help="The start page, where you can also begin a new topic."):
            session.switch(None)
            session.go("documents")
        with st.popover("Delete", help="Delete this topic."):
            about = f"“{project.name}” can be brought back for {UNDO_DAYS} days."
            panels.show(markup.caption(about))
            st.button(
                "Delete this topic",
                key=f"delete-{project.id}",
                on_click=shelf.delete,
                args=(project.id,),
                help="After that, its text is erased.",
            )
    controls.sliders(project)
