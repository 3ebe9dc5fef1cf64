import io
import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import casum
from casum.cli import main
from casum.output import write_atomically
from casum.saving import FORMAT

HAITI = Path(__file__).parents[1] / "sample_topics" / "haiti-earthquake"


def run(capsys, *arguments):
    status = main(["summarize", *map(str, arguments)])
    return status, *capsys.readouterr()


def test_text_is_the_summary_alone(capsys):
    expected = casum.summarize([HAITI], words=60).text + "\n"
    assert run(capsys, HAITI, "--words", 60) == (0, expected, "")


def test_json_has_the_documented_keys_and_no_paths(capsys):
    _, out, _ = run(capsys, HAITI.resolve(), "--format", "json")
    saved = json.loads(out)
    assert saved["format"] == FORMAT and len(saved["documents"]) == 10
    assert saved["documents"][0]["date"] == "2010-01-12"
    assert {len(row) for row in saved["attention"]} == {len(saved["sentences"])}
    saliences = [term["salience"] for term in saved["terms"]]
    assert saliences == sorted(saliences, reverse=True)
    assert {"sentence", "text", "kept", "removed"} <= saved["summary"][0].keys()
    assert "sample_topics" not in out


def test_standard_input_is_a_document(capsys, monkeypatch):
    text = "A storm closed the harbour at Tillow on Monday."
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
    assert run(capsys, "-") == (0, text + "\n", "")


def test_notices_go_to_standard_error(capsys):
    status, out, err = run(capsys, HAITI, "--query", "zebra xylophone")
    assert status == 0 and "No sentence matches" in err and "matches" not in out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["missing.txt"], "missing.txt: there is no such file"),
        ([HAITI, "--words", "0"], "--words"),
        ([HAITI, "--words", "many"], "--words"),
        ([HAITI, "--format", "pdf"], "--format"),
        ([HAITI, "-o", "missing/out.txt"], "folder doesn't exist"),
        ([HAITI, "--words", "1"], "No sentence fits"),
    ],
)
def test_bad_input_is_one_line_and_status_2(capsys, arguments, message):
    status, out, err = run(capsys, *arguments)
    assert (status, out, err.count("\n")) == (2, "", 1) and message in err


@pytest.fixture
def folder(tmp_path):
    return Path(shutil.copytree(HAITI / "docs", tmp_path / "topic"))


@pytest.mark.parametrize("name", ["summary.txt", "summary.md", "summary.json", "summary.docx"])
def test_an_earlier_output_in_the_folder_is_replaced_and_never_read(capsys, folder, name):
    output = folder / name
    assert run(capsys, folder, "-o", output)[0] == 0
    first = output.read_bytes()
    assert run(capsys, folder, "-o", output) == (0, "", "")
    assert output.read_bytes() == first


@pytest.mark.parametrize("by_folder", [False, True])
def test_an_input_is_never_overwritten(capsys, folder, by_folder):
    article = folder / "M0060.txt"
    before = article.read_bytes()
    status, _, err = run(capsys, folder if by_folder else article, "-o", article)
    assert status == 2 and "M0060.txt" in err and article.read_bytes() == before


def test_a_failed_write_keeps_the_old_file(tmp_path, monkeypatch):
    def disk_full(_):
        raise OSError(28, "No space left on device")

    (path := tmp_path / "out.txt").write_text("old")
    monkeypatch.setattr("os.fsync", disk_full)
    with pytest.raises(casum.InputError, match="No space"):
        write_atomically(path, b"new")
    assert [(p.name, p.read_text()) for p in tmp_path.iterdir()] == [("out.txt", "old")]


def test_refusing_a_missing_file_loads_nothing_heavy():
    script = (
        "import sys, casum.cli; casum.cli.main(['summarize', 'missing.txt']);"
        "print(sorted({'torch', 'spacy', 'numpy', 'streamlit'} & sys.modules.keys()))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "[]\n"


def test_a_note_in_the_sources_words_is_not_taken_for_an_earlier_summary(capsys, folder):
    (note := folder / "note.txt").write_text("No earthquake has struck off the coast of Haiti.")
    assert run(capsys, folder, "-o", note)[0] == 2


def test_a_saved_result_is_known_by_its_content(capsys, monkeypatch):
    saved = (Path(__file__).parent / "cases" / "saved" / "format-1.json").read_bytes()
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(saved)))
    assert run(capsys, "-")[1] == casum.Result.from_json(saved).text + "\n"


@pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's devices")
@pytest.mark.parametrize(
    ("ending", "status", "log"),
    [
        ("-o /dev/stdout >> log", 0, "earlier\nRain fell on the town.\n"),
        ("> /dev/full", 2, "earlier\n"),
        ("| true", 0, "earlier\n"),
    ],
)
def test_redirected_output_loses_nothing_and_gives_no_traceback(tmp_path, ending, status, log):
    (tmp_path / "log").write_text("earlier\n")
    command = f"echo Rain fell on the town. | '{sys.executable}' -m casum summarize - {ending}"
    shell = subprocess.run(command, shell=True, cwd=tmp_path, capture_output=True, text=True)
    assert (shell.returncode, (tmp_path / "log").read_text()) == (status, log)
    assert shell.stderr.count("\n") == status // 2
