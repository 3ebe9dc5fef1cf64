"""What a batch writes, redoes and reports. test_batch_workers.py has the real workers."""

import contextlib
import os
import types
import zipfile
from concurrent.futures import Future

import pytest

import casum
from casum import models
from casum.batch import resources
from casum.batch.job import Job, JobOptions
from casum.batch.run import run_batch
from casum.batch.topics import find_topics, load_topic
from casum.batch.workers import Workers
from casum.cli import main

STORY = (
    "Floods closed the harbour of {0} on 3 March. Engineers repaired the sea wall of {0} in a "
    "week. The council of {0} paid for forty new boats."
)


def at_once(job):
    future = Future()
    try:
        future.set_result(job())
    except casum.InputError as error:
        future.set_exception(error)
    return future


@pytest.fixture(autouse=True)
def workers_in_this_process(monkeypatch):
    workers = Workers(at_once, lambda: 2, ChildProcessError)
    monkeypatch.setattr(
        "casum.batch.workers.local_workers", lambda count: contextlib.nullcontext(workers)
    )


@pytest.fixture
def root(tmp_path):
    for town in ("Bergen", "Cork", "Dover"):
        write(tmp_path / "root" / town / "docs" / "a.txt", STORY.format(town))
    return tmp_path / "root"


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def batch(root, out, *flags):
    return main(["batch", str(root), "-o", str(out), *flags])


def redone(root, out, **options):
    workers = Workers(at_once, lambda: 2, ChildProcessError)
    outcomes = run_batch(find_topics(root, out), out, JobOptions(options), workers)
    return [outcome.topic for outcome in outcomes if outcome.state != "unchanged"]


def visible(folder):
    return sorted(path.name for path in folder.glob("[!.]*"))


@pytest.mark.parametrize("format", ["text", "json", "html", "docx"])
def test_each_summary_is_what_summarize_writes(root, out, tmp_path, format):
    topic = root / "Cork"
    write(topic / "query.txt", "boats")
    write(topic / "refs" / "1.txt", "A reference that is never read as a document.")
    write(topic / "stray.txt", "This is beside docs, so it is skipped with a notice.")
    write(topic / "docs" / "later" / "a.txt", "Divers found two wrecks near Cork on 9 March.")
    write(topic / "docs" / "empty.txt", "")
    (topic / "docs" / "dangling.txt").symlink_to("nowhere")
    with zipfile.ZipFile(topic / "docs" / "more.zip", "w") as archive:
        archive.writestr("b.txt", "Fishermen in Cork asked the council for new boats.")
    write(topic / "docs" / "saved.json", casum.summarize(root / "Dover", words=12).to_json())

    flags = ["--format", format, "--words", "30"]
    assert batch(root, out, *flags) == 0
    assert main(["summarize", str(topic), "-o", str(tmp_path / "alone"), *flags]) == 0
    [written] = out.glob("Cork.*")
    assert written.read_bytes() == (tmp_path / "alone").read_bytes()
    assert len(visible(out)) == 3


def test_a_rerun_does_only_what_is_missing_or_changed(root, out, monkeypatch):
    every = ["Bergen", "Cork", "Dover"]
    assert redone(root, out) == every
    os.utime(root / "Cork" / "docs" / "a.txt", (0, 0))
    write(root / "Cork" / "refs" / "1.txt", "References change nothing.")
    assert redone(root, out, words=250) == []
    (out / "Bergen.txt").unlink()
    assert redone(root, out) == ["Bergen"]
    write(root / "Cork" / "docs" / "a.txt", STORY.format("Kork"))
    os.utime(root / "Cork" / "docs" / "a.txt", (0, 0))  # the same size and time
    assert redone(root, out) == ["Cork"]
    (root / "Cork" / "docs" / "a.txt").rename(root / "Cork" / "docs" / "b.txt")
    write(root / "Dover" / "query.txt", "boats")
    assert redone(root, out) == ["Cork", "Dover"]
    assert "Dover" in redone(root, out, query="")
    assert redone(root, out, words=20) == every
    monkeypatch.setattr(casum, "__version__", "99")
    assert redone(root, out, words=20) == every


def test_a_bad_topic_is_reported_and_loses_its_old_summary(root, out, capsys):
    assert batch(root, out) == 0
    write(root / "Cork" / "docs" / "a.txt", "")
    (root / "Empty").mkdir()
    capsys.readouterr()
    assert batch(root, out) == 1
    shown = capsys.readouterr()
    assert "Cork failed: a.txt" in shown.err
    assert "Empty failed: " in shown.err
    assert "4/4" in shown.err
    assert shown.err.endswith("0 summarised, 2 unchanged, 2 failed.\n")
    assert not shown.out
    assert visible(out) == ["Bergen.txt", "Dover.txt"]


def test_a_fault_or_a_blocked_name_costs_only_its_topic(root, out, monkeypatch, capsys):
    def export(result, format):
        return b"%d" % (1 // ("Bergen" not in result.text))

    monkeypatch.setattr("casum.batch.job.export", export)
    (out / "Cork.txt").mkdir(parents=True)
    assert batch(root, out) == 1
    shown = capsys.readouterr().err
    assert "ZeroDivisionError" in shown
    assert "Cork failed" in shown
    assert (out / "Dover.txt").read_text() == "1"


def test_a_stop_between_summary_and_record_never_passes_for_current(root, out, monkeypatch):
    from casum.output import write_atomically

    def write_then_stop(path, data):
        write_atomically(path, data)
        if path.parent == out:
            raise KeyboardInterrupt

    redone(root, out)
    with monkeypatch.context() as patch:
        patch.setattr("casum.batch.output_folder.write_atomically", write_then_stop)
        assert batch(root, out, "--words", "12") == 130
    write(out / ".casum-0123.partial", "Floods clo")
    assert redone(root, out) == ["Bergen"]
    assert not list(out.glob("*.partial"))


@pytest.mark.parametrize("place", [".", "out", "results/today", "Cork/docs/out"])
def test_the_output_folder_is_never_read(root, place):
    assert redone(root, root / place) == ["Bergen", "Cork", "Dover"]
    assert redone(root, root / place) == []


def test_an_earlier_output_folder_is_no_topic(root, out):
    redone(root, root / "earlier")
    assert redone(root, out) == ["Bergen", "Cork", "Dover"]


def test_few_topics_are_in_flight_at_once(root, out, monkeypatch):
    for number in range(20):
        write(root / f"town {number}" / "a.txt", "")
    submitted, settled, peak = [], 0, 0

    def submit(job):
        submitted.append(job)
        return at_once(job)

    def wait(running, timeout, when):  # a job ends only once the batch has to wait for one
        return type("Waited", (), {"done": [] if timeout == 0 else list(running)[:1]})

    monkeypatch.setattr("casum.batch.run.wait", wait)
    for _ in run_batch(
        find_topics(root, out), out, JobOptions({}), Workers(submit, lambda: 4, OSError)
    ):
        peak = max(peak, len(submitted) - settled)
        settled += 1
    assert (peak, settled) == (4, 23)


@pytest.mark.parametrize(
    ("where", "output", "flags", "message"),
    [
        ("missing", "../out", [], "No such file"),
        ("Cork", "../out", [], "is one topic"),
        ("Cork/docs", "../out", [], "no topic folders"),
        (".", "Cork", [], "did not write"),
        (".", "Cork/docs/a.txt", [], "can't hold the summaries"),
        (".", "../out", ["--jobs", "0"], "--jobs"),
        (".", "../out", ["--words", "0"], "--words"),
    ],
)
def test_bad_arguments_get_one_message(root, where, output, flags, message, capsys):
    assert batch(root / where, root / output, *flags) == 2
    assert message in capsys.readouterr().err
    assert (root / "Cork" / "docs" / "a.txt").read_text() == STORY.format("Cork")


def test_a_missing_model_stops_the_batch_and_spares_the_summaries(root, out, monkeypatch, capsys):
    batch(root, out)
    monkeypatch.setenv("CASUM_BENEPAR_MODEL", "no_such_model")
    assert batch(root, out, "--parser", "benepar") == 2
    assert capsys.readouterr().err.count("no_such_model") == 1
    assert len(visible(out)) == 3


def test_a_worker_with_another_version_is_refused(root, out):
    with pytest.raises(casum.InputError, match="same version"):
        Job(JobOptions({}), load_topic(root / "Cork", out), "0.0.1", {}).run()


REVIEWS = """text,rating,date
The battery lasts all week on one charge.,5,2024-01-05
The battery lasts for days on a charge.,4,2024-01-09
The strap broke after two days of use.,1,2024-02-02
The strap snapped within a week of use.,2,2024-02-11
The screen is hard to read in sunlight.,2,2024-03-01
The screen can hardly be read in the sun.,1,2024-03-04
"""


@pytest.mark.parametrize(
    "flags",
    [
        "--by theme --format rows",
        "--by theme --format json --where rating<=2 --where rating>=1 --genre opinions",
        "--by date --since 2024-02-01 --language en",
        "--by document --query strap --format markdown",
    ],
)
def test_briefings_are_what_summarize_writes(tmp_path, out, flags):
    topic, alone = tmp_path / "root" / "watch", tmp_path / "alone"
    write(topic / "reviews.csv", REVIEWS)
    assert batch(topic.parent, out, *flags.split()) == 0
    assert main(["summarize", str(topic), "-o", str(alone), *flags.split()]) == 0
    [written] = out.glob("watch.*")
    assert b"strap" in written.read_bytes()
    assert written.read_bytes() == alone.read_bytes()


@pytest.mark.parametrize("flags", ["--format rows", "--language zz"])
def test_options_that_suit_no_topic_stop_the_batch_and_spare_the_summaries(root, out, flags):
    batch(root, out)
    assert batch(root, out, *flags.split()) == 2
    assert len(visible(out)) == 3


@pytest.fixture
def machine(monkeypatch, tmp_path):
    """Says which models are here, and records what is fetched. Nothing is loaded from them."""
    state = types.SimpleNamespace(has=set(), fetched=[], online=True)

    def fetch(model, again=False):
        if model not in state.has:
            if not state.online:
                raise casum.InputError(f"{model.name} could not be fetched.")
            state.fetched.append(model)
            state.has.add(model)

    monkeypatch.setattr(models.Model, "folder", lambda m: tmp_path if m in state.has else None)
    monkeypatch.setattr(models.Model, "fetch", fetch)
    monkeypatch.setattr("casum.analysis.encoders.Encoders.has", lambda self, model: False)
    return state


def test_a_new_model_redoes_only_the_topics_that_use_it(root, out, machine):
    write(root / "Cork" / "query.txt", "boats")
    redone(root, out)
    machine.has = {models.JUDGE}
    assert redone(root, out) == []
    machine.has.add(models.RANKER)
    assert redone(root, out) == ["Cork"]
    redone(root, out, by="theme")
    machine.has.add(models.ENCODER)
    assert redone(root, out, by="theme") == ["Bergen", "Cork", "Dover"]


def test_the_command_fetches_the_models_for_themes_or_says_once_that_it_cannot(
    root, out, machine, capsys
):
    assert batch(root, out) == 0
    assert machine.fetched == []
    machine.online = False
    assert batch(root, out, "--by", "theme") == 0
    assert capsys.readouterr().err.count(f"{models.JUDGE.name} could not be fetched") == 1
    machine.online = True
    assert batch(root, out, "--by", "theme") == 0
    assert machine.fetched == list(models.FOR_THEMES)
    assert "3 summarised" in capsys.readouterr().err


def test_a_worker_gets_the_senders_models_or_says_so(root, out, machine):
    options, files = JobOptions({"by": "theme"}), load_topic(root / "Cork", out)
    without = Job.of(options, files)
    machine.has = set(models.FOR_THEMES)
    job = Job.of(options, files)
    with pytest.raises(casum.InputError, match="this machine has none"):
        without.run()
    machine.has, machine.online = set(), False
    with pytest.raises(casum.InputError, match="A worker lacks"):
        job.run()
    machine.online = True
    assert b"Cork" in job.run().data
    assert machine.fetched == list(models.FOR_THEMES)


@pytest.mark.parametrize(
    ("membership", "limits"),
    [
        ("0::/", {"memory.max": 2**28}),
        ("0::/pod/box", {"pod/memory.max": 2**28, "pod/box/memory.max": "max"}),
        ("4:memory:/docker/3f\n1:cpu,cpuacct:/", {"memory/memory.limit_in_bytes": 2**28}),
    ],
)
def test_a_containers_memory_limit_is_found(tmp_path, membership, limits):
    assert resources.memory_limit(tmp_path) > 2**28
    write(tmp_path / "proc/self/cgroup", membership)
    for name, limit in limits.items():
        write(tmp_path / "sys/fs/cgroup" / name, f"{limit}\n")
    assert resources.memory_limit(tmp_path) == 2**28


@pytest.mark.parametrize(
    ("gigabytes", "with_models", "jobs"), [(64, True, 8), (4, False, 4), (4, True, 2), (1, True, 1)]
)
def test_the_default_jobs_fit_the_cores_and_memory(monkeypatch, gigabytes, with_models, jobs):
    monkeypatch.setattr("joblib.cpu_count", lambda: 8)
    monkeypatch.setattr(resources, "memory_limit", lambda: gigabytes * 2**30)
    assert resources.default_jobs(with_models) == jobs
