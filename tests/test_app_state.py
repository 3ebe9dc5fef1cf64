"""What the app keeps between reruns: projects, their jobs, and the store of workspaces."""

import subprocess
import sys
import time
from pathlib import Path

import pytest

import casum
from casum import pipeline
from casum.reading.sources import Upload
from casum.ui import workspace as limits
from casum.ui.comparisons import comparisons
from casum.ui.locations import SAMPLES
from casum.ui.workspace import Store, Workspace
from casum.views.exports import EXTENSIONS, export

HAITI = SAMPLES / "haiti-earthquake"
STORY = b"The harbour board bought a new crane on Monday. The crane lifts forty containers an hour."


def finished(project):
    project.advance(patience=120)
    return project.shown.result


def sample(folder=HAITI):
    workspace = Workspace()
    workspace.open_sample(folder)
    return workspace.current


def training(project):
    """Start a run that would take minutes, and return it once it is under way."""
    project.change(epochs=100_000)
    project.advance(patience=0)
    while not (project.job.epochs or project.job.finished):
        time.sleep(0.01)
    return project.job


@pytest.fixture
def project():
    project = sample()
    finished(project)
    yield project
    project.close()


def test_length_epsilon_and_pins_reuse_the_training_and_sparsity_does_not(project):
    first = project.shown.result
    project.change(words=100, epsilon=0.2)
    project.choose("pinned", first.place(5))
    assert finished(project).salience is first.salience
    project.change(lambda_s=0.1)
    assert finished(project).salience is not first.salience
    assert project.shown.result.settings == project.settings


def test_a_change_does_not_displace_a_run_and_stop_ends_it(project):
    first, job = project.shown.result, training(project)
    project.change(words=100, lambda_s=0.1)
    project.advance(patience=0)
    assert project.job is job and not job.finished and not project.is_current
    project.stop()
    job.wait(until_age=120)
    assert job.finished and job.run is None
    assert finished(project).salience is first.salience
    assert project.shown.result.settings == casum.Settings(words=100)


def test_a_stopped_first_run_does_not_start_again_by_itself():
    project = sample()
    training(project)
    project.stop()
    project.advance(patience=0)
    assert project.job is None and project.failure


def test_a_stopped_solve_does_not_start_again_by_itself(project):
    project.change(words=800)
    project.train()
    project.stop()
    project.advance(patience=0)
    assert project.job is None and project.failure


def test_the_process_ends_cleanly_in_the_middle_of_a_run():
    script = "from test_app_state import sample, training; assert not training(sample()).finished"
    subprocess.run(
        [sys.executable, "-c", script], cwd=Path(__file__).parent, check=True, timeout=120
    )


def test_a_crash_leaves_the_last_result(project, monkeypatch):
    def exhaust(*_):
        raise MemoryError("no room")

    first = project.shown.result
    monkeypatch.setattr(pipeline, "distil", exhaust)
    project.change(seed=1)
    assert finished(project) is first
    assert "no room" in project.failure.message and not project.is_current


def test_pins_outlast_retraining_and_their_document_being_left_out(project):
    place = project.shown.result.place(len(project.shown.result.sentences) - 2)

    def is_chosen():
        result = finished(project)
        return place in [result.place(line.sentence) for line in result.summary]

    project.choose("pinned", place)
    project.change(seed=2)
    project.left_out = frozenset({project.shown.result.documents[0].name})
    assert is_chosen()
    project.left_out = frozenset({place.document})
    assert not is_chosen()
    for format in EXTENSIONS:
        assert place.document.encode() not in export(project.shown.result, format)
    project.left_out = frozenset()
    assert is_chosen()
    project.choose("excluded", place)
    assert not is_chosen() and project.choices.pinned == ()


def test_a_corrected_date_reorders_the_documents(project):
    last = project.shown.result.documents[-1].name
    project.correct_date(last, "2001-01-01T00:00:00.000")
    first = finished(project).documents[0]
    assert (first.name, first.date) == (last, "2001-01-01")


def test_sessions_that_train_at_once_get_what_they_would_alone():
    folders = [HAITI, SAMPLES / "london-bombings"]
    projects = [sample(folder) for folder in folders]
    for project in projects:
        project.change(epochs=40)
        project.advance(patience=0)
    together = [finished(project).to_json() for project in projects]
    assert together == [casum.summarize(folder, epochs=40).to_json() for folder in folders]


def test_a_comparison_leaves_the_summary_alone(project):
    project.change(words=100)
    now = finished(project)
    requests = comparisons(project.shown.request, project.runs)
    assert requests["Earlier run: Length in words: 250"] == project.runs[0].request
    job = project.trial(1, requests["Method: lead"])
    job.wait(until_age=120)
    assert job.run.result.settings == casum.Settings(words=100, method="lead")
    assert finished(project) is now


def test_an_added_file_never_takes_the_name_that_pins_are_tied_to():
    workspace = Workspace()
    for data in (STORY, b"A ferry sank. " + STORY, STORY):
        workspace.add([Upload("a.txt", data)])
    documents = workspace.current.documents
    assert [document.name for document in documents] == ["a.txt", "a.txt (2)"]
    assert documents[0].text.strip() == STORY.decode()


def test_an_uploaded_folder_brings_its_name_query_and_references():
    folder, workspace = SAMPLES / "air-france-flight-447", Workspace()
    files = folder.rglob("*.txt")
    workspace.add([Upload(f.relative_to(SAMPLES).as_posix(), f.read_bytes()) for f in files])
    project = workspace.current
    assert (project.name, len(project.documents), len(project.references)) == (folder.name, 10, 3)
    assert project.settings.query == (folder / "query.txt").read_text().strip()


def test_a_newer_saved_result_is_refused_and_opens_nothing():
    workspace = Workspace()
    with pytest.raises(casum.InputError, match=r"new\.json.*newer"):
        workspace.add([Upload("new.json", b'{"format": 99, "settings": {}}')])
    assert workspace.projects == []


def test_a_workspace_is_bounded(monkeypatch):
    workspace = Workspace()
    for _ in range(limits.MOST_TOPICS):
        workspace.current = None
        workspace.paste(STORY.decode())
    assert len({project.name for project in workspace.projects}) == limits.MOST_TOPICS
    monkeypatch.setattr(limits, "MOST_CHARACTERS", len(STORY) * limits.MOST_TOPICS)
    with pytest.raises(casum.InputError, match="characters"):
        workspace.paste("A ferry sank in the harbour on Monday.")
    workspace.current = None
    with pytest.raises(casum.InputError, match="Close one"):
        workspace.paste(STORY.decode())


def test_the_store_is_bounded_and_expires_and_spares_work():
    now = [0]
    store = Store(clock=lambda: now[0])
    busy, idle = store.get(None), store.get(None)
    busy.paste(STORY.decode())
    for _ in range(limits.MOST_WORKSPACES):
        now[0] += 1
        store.get(None)
    assert store.get(busy.key) is busy
    assert store.get(idle.key).key != idle.key
    now[0] += limits.IDLE_HOURS * 3600 + 1
    store.sweep()
    assert busy.projects == []
    assert store.get(busy.key) is not busy
