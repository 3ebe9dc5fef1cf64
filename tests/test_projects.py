"""Projects on disk: their files, their format, and what may befall them."""

import dataclasses
import io
import json
import sqlite3
import subprocess
import sys
import threading
import zipfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import casum
from casum import limits
from casum.document import Block, BlockKind, DateSource
from casum.projects import database, intake, packing, plain
from casum.projects.library import MOST_OPEN, UNDO_DAYS, Library
from casum.projects.project import Work
from casum.reading.sources import Upload, read
from casum.selection.summary import Place
from casum.ui.locations import SAMPLES

CASES = Path(__file__).parent / "cases" / "saved"
CRANE = "The harbour board bought a new crane on Monday. The crane lifts forty containers an hour."
FERRY = "Meanwhile, a ferry sank in the harbour on Friday. Divers searched the wreck for two days."
ROWS = [
    f"The {thing} was far better than we had hoped." for thing in ("room", "food", "view", "bed")
]


def text(name, words):
    return Upload(name, words.encode())


def table(rows):
    return text("t.csv", "stars,comment\n" + "".join(f"4,{row}\n" for row in rows))


def zipped(name, files):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for path, content in files.items():
            archive.writestr(path, content)
    return Upload(name, data.getvalue())


def finished(project):
    project.advance(patience=120)
    return project.shown.result


def worked_on(library):
    """A project with something in every field."""
    files = [text("port/crane.txt", CRANE), text("port/ferry.txt", FERRY), text("port/no.txt", "")]
    project = intake.add(library, None, [*files, text("port/refs/a.txt", CRANE)]).project
    intake.add(library, project, [table(ROWS)])
    finished(project)
    project.use("t.csv, row 2", False)
    project.correct("crane.txt", date="2020-02-03", title="A crane")
    project.change(words=40, lambda_a=0.5)
    project.choose("pinned", Place("crane.txt", (0, 47)))
    project.add_question({"question": "What sank?", "passages": [{"text": "a ferry"}]})
    finished(project)
    return project


def contents(work):
    fields = {each.name: getattr(work, each.name) for each in dataclasses.fields(Work)}
    runs = [(run.request, run.result.text, run.seconds) for run in work.runs]
    shown = work.runs.index(work.shown)
    return fields | {"files": list(map(vars, work.files)), "runs": runs, "shown": shown}


def on_disk(folder):
    return b"".join(path.read_bytes() for path in folder.iterdir())


@pytest.fixture
def library(casum_home):
    return Library(casum_home)


def test_everything_comes_back_from_disk_and_from_an_export(library, casum_home):
    project = worked_on(library)
    before = library.listings()
    reopened = Library(casum_home).get(project.id)
    reopened.advance(patience=0)
    assert reopened.is_current and reopened.job is None and library.listings() == before
    exported = Upload("renamed.zip", packing.to_file(project))
    imported = intake.add(Library(None), None, [exported]).project
    assert contents(reopened) == contents(project) == contents(imported)
    assert reopened.shown.result.to_json() == project.shown.result.to_json()
    trained = reopened.shown.result.salience
    reopened.change(words=30)
    assert finished(reopened).salience is trained


def test_the_first_format_opens_from_a_database_and_from_a_file(casum_home):
    """The results in both fixtures are in format 1 of the JSON, which must migrate too."""
    casum_home.mkdir()
    (casum_home / "projects.sqlite").write_bytes((CASES / "projects-1.sqlite").read_bytes())
    library = Library(casum_home)
    stored = library.get(library.listings()[0].id)
    for work in (stored, packing.from_file("a", (CASES / "project-1.casum").read_bytes())):
        assert (work.name, work.left_out, work.settings.words) == ("port", {"t.csv, row 2"}, 40)
        assert (work.documents[0].title, work.documents[0].date) == ("A crane", "2020-02-03")
        assert work.files[0].data == CRANE.encode() and work.references[0].text == CRANE
        assert work.questions[0]["question"] == "What sank?" and len(work.runs) == 2
        assert work.choices.pinned and "bought a new crane" in work.shown.result.text


def test_migrations_run_in_turn_and_a_newer_format_is_refused(library, casum_home, monkeypatch):
    project = worked_on(library)
    with monkeypatch.context() as later:
        later.setattr(packing, "MIGRATIONS", (lambda saved: saved | {"name": "migrated"},))
        step = ("ALTER TABLE parts ADD COLUMN note TEXT",)
        later.setattr(database, "MIGRATIONS", (*database.MIGRATIONS, step))
        migrated = Library(casum_home).get(project.id)
        assert migrated.name == "migrated"
        newer = packing.to_file(migrated)
    with pytest.raises(casum.InputError, match="newer casum"):
        Library(casum_home)
    with pytest.raises(casum.InputError, match="newer casum"):
        packing.from_file("a.casum", newer)


def test_missing_settings_take_defaults_and_a_bad_result_is_made_again(library):
    manifest, parts = packing.pack(worked_on(library))
    saved = json.loads(manifest) | {"settings": {"words": 40, "method": "gone", "new": ["a"]}}
    del saved["questions"]
    parts[saved["runs"][-1]["result"]] = b"{}"
    project = library.add(packing.unpack(json.dumps(saved), parts, "a"))
    assert (project.settings, project.questions) == (casum.Settings(words=40), ())
    assert project.shown is None and "crane" in finished(project).text


@given(st.data())
def test_a_damaged_export_is_refused_by_name_or_opens(data):
    whole = (CASES / "project-1.casum").read_bytes()
    parts = {
        n: zipfile.ZipFile(io.BytesIO(whole)).read(n)
        for n in zipfile.ZipFile(io.BytesIO(whole)).namelist()
    }
    saved = json.loads(parts["casum-project.json"])
    saved[data.draw(st.sampled_from(sorted(saved)))] = data.draw(
        st.sampled_from([[[]], 7.5, {"a": 1}])
    )
    changed = zipped("a.casum", parts | {"casum-project.json": json.dumps(saved)}).data
    for damaged in (changed, whole[: data.draw(st.integers(0, len(whole) - 30))]):
        outcome = intake.add(Library(None), None, [Upload("a.casum", damaged)])
        assert outcome.project.request if outcome.project else "a.casum" in outcome.refused[0]


def test_a_document_keeps_every_field():
    block = Block((0, 2), BlockKind.TABLE, 1, "Ann", "09:41", "figures", True)
    document = casum.Document(
        "a", "Hi", "T", "2020-01-02", (0, 1), (block,), DateSource.TEXT, (("k", "v"),)
    )
    assert plain.build(casum.Document, json.loads(plain.dumps(document))) == document


def test_a_result_is_saved_when_no_page_is_watching(library, casum_home):
    project = intake.paste(library, None, CRANE).project
    before = set(threading.enumerate())
    project.train()
    for thread in set(threading.enumerate()) - before:
        thread.join(60 * (not thread.daemon))
    assert Library(casum_home).get(project.id).is_current


def test_two_servers_killed_while_writing_lose_nothing_that_was_saved(library, casum_home):
    project = intake.paste(library, None, CRANE).project
    script = f"""if True:
        import itertools, sys, time
        from casum.projects.home import home
        from casum.projects.library import Library
        project = Library(home()).get({project.id!r})
        print(flush=True), input()
        for number in itertools.count():
            project.add_question({{"by": sys.argv[1], "number": number}})
            print(number, flush=True)
            time.sleep(0.002)
    """
    pipes = {"stdout": subprocess.PIPE, "stdin": subprocess.PIPE, "text": True, "bufsize": 1}
    writers = {by: subprocess.Popen([sys.executable, "-c", script, by], **pipes) for by in "ab"}
    try:
        for writer in writers.values():
            writer.stdout.readline()
        for writer in writers.values():
            writer.stdin.write("\n")
        for writer in writers.values():
            assert [int(writer.stdout.readline()) for _ in range(20)] == list(range(20))
    finally:
        for writer in writers.values():
            writer.kill()
    # Not communicate(), which would skip the lines that readline() has buffered.
    told = {by: 20 + len(writer.stdout.read().split()) for by, writer in writers.items()}
    for writer in writers.values():
        writer.communicate()
    questions = Library(casum_home).get(project.id).questions
    for by, count in told.items():
        numbers = [each["number"] for each in questions if each["by"] == by]
        assert numbers in (list(range(count)), list(range(count + 1)))
    check = sqlite3.connect(casum_home / "projects.sqlite").execute("PRAGMA integrity_check")
    assert check.fetchall() == [("ok",)]


def test_a_full_disk_harms_nothing_and_the_change_waits_in_memory(library, casum_home):
    project = intake.paste(library, None, CRANE).project
    library._database._connection.execute("PRAGMA max_page_count = 1")
    intake.add(library, project, [text("long.txt", FERRY * 200)])
    new = intake.paste(library, None, FERRY * 200).project
    assert library.unsaved == [project, new] and "full" in project.unsaved
    assert len(library.listings()) == 2 and library.get(new.id) is new
    assert [each.documents for each in Library(casum_home).listings()] == [1]
    library._database._connection.execute("PRAGMA max_page_count = 100000")
    assert library.unsaved == []
    assert sorted(each.documents for each in Library(casum_home).listings()) == [1, 2]


def test_a_deletion_can_be_undone_for_a_while_and_then_its_text_is_gone(casum_home):
    now = [1.0]
    library = Library(casum_home, clock=lambda: now[0])
    project = worked_on(library)
    library.delete(project.id)
    project.change(words=50)  # from a tab that still shows it
    assert library.get(project.id) is None and library.listings() == []
    now[0] += UNDO_DAYS * 86_400 - 1
    library.sweep()
    library.restore(project.id)
    assert library.get(project.id).is_current
    library.delete(project.id)
    assert b"harbour" in on_disk(casum_home)
    now[0] += UNDO_DAYS * 86_400 + 1
    assert Library(casum_home, clock=lambda: now[0]).listings(deleted=True) == []
    assert b"harbour" not in on_disk(casum_home)


def test_a_removed_files_text_leaves_the_disk(library, casum_home):
    project = worked_on(library)
    intake.remove(project, ["ferry.txt"])
    finished(project)
    assert b"Divers" not in on_disk(casum_home)


def test_nothing_is_dropped_to_make_room(library):
    ids = [intake.paste(library, None, CRANE).project.id for _ in range(2 * MOST_OPEN)]
    assert [each.id for each in library.listings()] == ids[::-1]
    assert len({library.get(id).name for id in ids}) == len(ids)


@given(st.permutations(ROWS), st.integers(0, 3))
def test_choices_follow_their_rows_into_a_newer_table(rows, dropped):
    library = Library(None)
    project = intake.add(library, None, [table(ROWS)]).project
    project.choose("pinned", Place("t.csv, row 2", (0, len(ROWS[0]))))
    project.use("t.csv, row 3", False)
    project.correct("t.csv, row 4", title="Mine")
    rows = [row for row in rows if row != ROWS[dropped]]
    intake.add(library, project, [table(rows)])
    texts = {document.name: document.text.strip() for document in project.documents}
    assert list(texts.values()) == rows
    followed = (
        [texts[place.document] for place in project.choices.pinned],
        [texts[name] for name in project.left_out],
        [texts[d.name] for d in project.documents if d.title],
    )
    assert followed == tuple([ROWS[i]] * (i != dropped) for i in range(3))


def test_a_pin_follows_its_sentence_in_an_edited_file_and_a_damaged_one_replaces_nothing(library):
    project = intake.add(library, None, [text("news/a.txt", CRANE)]).project
    for sentence in (0, 1):
        project.choose("pinned", finished(project).place(sentence))
    edited = f"{FERRY} {CRANE.partition('. ')[2]}"
    assert "1 choice went" in " ".join(intake.add(library, project, [text("a.txt", edited)]).done)
    [pin], [document] = project.choices.pinned, project.documents
    assert document.text[slice(*pin.span)] == "The crane lifts forty containers an hour."
    assert "is kept" in intake.add(library, project, [text("a.txt", "")]).refused[-1]
    intake.add(library, project, [text("other/a.txt", CRANE)])
    assert [each.name for each in project.documents] == ["a.txt", "other/a.txt"]


def test_labels_for_scoring_themes_are_no_reference(library):
    files = [text("t/docs/a.txt", CRANE), text("t/refs/labels.jsonl", '{"row": 2}')]
    assert intake.add(library, None, files).project.references == ()


def test_a_folder_or_a_zip_is_read_as_the_command_line_reads_it(library):
    folder = SAMPLES / "air-france-flight-447"
    files = {f.relative_to(folder).as_posix(): f.read_bytes() for f in folder.rglob("*.txt")}
    loose = [Upload(f"v1.2/{name}", data) for name, data in files.items()]
    wanted = read([folder])
    for uploads in (loose, [zipped("v1.2.zip", files)]):
        project = intake.add(Library(None), None, uploads).project
        assert (project.name, project.documents) == ("v1.2", wanted.documents)
        assert [each.name for each in project.references] == ["A.txt", "B.txt", "C.txt"]
        assert project.settings.query == wanted.query


def test_a_topic_is_named_after_its_table_and_not_a_row(library):
    assert intake.add(library, None, [text("bad.txt", ""), table(ROWS)]).project.name == "t"


def test_an_old_json_result_opens_with_its_summary(library):
    saved = (CASES / "format-1.json").read_bytes()
    project = intake.add(library, None, [Upload("old.json", saved)]).project
    assert project.is_current and project.shown.result.text == casum.Result.from_json(saved).text


def test_a_table_with_no_prose_is_kept_so_that_its_column_can_be_chosen(library):
    project = intake.add(library, None, [text("t.csv", "n,mood\n1,Good\n2,Bad\n")]).project
    assert project.documents == ()
    intake.choose_column(project, "t.csv", "mood")
    assert [d.text.strip() for d in project.documents] == ["Good", "Bad"] and not project.skipped


def test_files_past_the_topics_limit_change_nothing(library, monkeypatch):
    project = intake.add(library, None, [table(ROWS)]).project
    monkeypatch.setattr(limits, "DOCUMENTS", len(ROWS))
    assert "limit" in intake.add(library, project, [text("a.txt", CRANE)]).refused[0]
    assert len(project.files) == 1
