"""What the app keeps between reruns: a project and its jobs."""

import subprocess
import sys
import time
from pathlib import Path

import pytest

import casum
from casum import pipeline
from casum.projects import intake
from casum.projects.comparisons import comparisons
from casum.projects.library import Library
from casum.ui.locations import SAMPLES
from casum.views.exports import EXTENSIONS, export

HAITI = SAMPLES / "haiti-earthquake"


def finished(project):
    project.advance(patience=120)
    return project.shown.result


def sample(folder=HAITI):
    return intake.open_sample(Library(None), folder).project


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
        by = "theme" if format == "rows" else "list"
        assert place.document.encode() not in export(project.shown.result.revise(by=by), format)
    project.left_out = frozenset()
    assert is_chosen()
    project.choose("excluded", place)
    assert not is_chosen() and project.choices.pinned == ()


def test_a_corrected_date_reorders_the_documents(project):
    last = project.shown.result.documents[-1].name
    project.correct(last, date="2001-01-01T00:00:00.000")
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
