"""Sources as a topic: the shared cases, layouts, names, refusals and limits."""

import gzip
import io
import json
import pickle
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from stages import split

from casum import limits
from casum.document import Document
from casum.errors import InputError
from casum.reading.formats import pdf_ocr
from casum.reading.sources import Upload, read

CASES = Path(__file__).parent / "cases"
INPUTS = [json.loads(line) for line in (CASES / "inputs.jsonl").read_text("utf-8").splitlines()]
FERRY = "The ferry was cancelled on Monday."
BUS = "The bus will run until the spring."
TOPIC = {
    "docs/ferry.txt": FERRY,
    "docs/old/bus.txt": BUS,
    "docs/.DS_Store": "\0\0",
    "docs/Thumbs.db": "\0\0",
    "refs/1.txt": "Travel is hard.",
    "query.txt": "What runs?\n",
    "README.md": "This is a sample topic.",
    "LICENSE": "Anyone may use this.",
}


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def written(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def names(collection):
    return [document.name for document in collection.documents]


@pytest.mark.parametrize("case", INPUTS, ids=lambda case: case["path"])
def test_case(case, monkeypatch):
    monkeypatch.setattr(pdf_ocr, "is_installed", lambda: False)
    path = CASES / case["path"]
    if "refused" in case:
        with pytest.raises(InputError) as refusal:
            read([path])
        name, _, cause = str(refusal.value).partition(": ")
        assert name == path.name
        assert any(word in cause.lower() for word in case["refused"])
        return
    documents, sentences, _ = split(read([path]).documents)
    texts = [documents[each.document].text[slice(*each.span)] for each in sentences]
    texts = [" ".join(text.split()) for text in texts]
    assert texts == case["sentences"]
    assert not [words for words in case.get("never", ()) if any(words in each for each in texts)]
    assert len(documents) == case["documents"]
    assert documents[0].date == case.get("date", documents[0].date)


def test_a_topic_reads_the_same_however_it_is_given(tmp_path):
    folder = written(tmp_path / "travel", TOPIC)
    wanted = read([folder], references=True)
    assert names(wanted) == ["ferry.txt", "bus.txt"]
    assert (wanted.query, wanted.references) == ("What runs?", ("Travel is hard.",))
    assert not wanted.skipped and not read([folder]).references
    inside = {f"travel/{name}": text for name, text in TOPIC.items()}
    for sources in (
        [Upload("travel.zip", zipped(TOPIC))],
        [Upload("a.zip", zipped({"b.zip": zipped(inside)}))],
        [Upload(name, text.encode()) for name, text in TOPIC.items()],
        [Upload(name.replace("/", "\\"), text.encode()) for name, text in inside.items()],
        sorted(folder.iterdir()),
        [folder, folder / "docs" / "ferry.txt"],
    ):
        assert read(sources, references=True) == wanted


def test_the_output_file_and_a_saved_pages_assets_are_not_read(tmp_path):
    page = f"<html><p>{BUS}</p></html>"
    written(tmp_path, {"a.txt": FERRY, "out.txt": FERRY, "b.html": page, "b_files/ad.html": page})
    assert names(read([tmp_path], ignore=[tmp_path / "out.txt"])) == ["a.txt", "b.html"]


def test_names_are_unique_and_never_absolute(tmp_path):
    written(tmp_path, {"north/news.txt": FERRY, "south/news.txt": BUS})
    wanted = ["north/news.txt", "south/news.txt"]
    assert names(read([tmp_path])) == names(read(tmp_path.glob("*/news.txt"))) == wanted
    given = [Document("/home/ada/a.txt", FERRY), Document("b", FERRY), Document("b", BUS)]
    assert names(read(given)) == ["b", "b (2)", "a.txt"]
    assert read(given) == read(given[::-1])
    assert names(read([Upload("z.zip", zipped({"../../up.txt": FERRY}))])) == ["up.txt"]


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("blank.txt", b" \r\n\t", "empty"),
        ("photo.jpg", b"\xff\xd8\xff\xe0\0\x10JFIF\0" + bytes(range(256)), "binary"),
        ("zeros.txt", bytes(500), "binary"),
        ("locked.docx", b"\xd0\xcf\x11\xe0" + bytes(100), "password"),
        ("cut.docx", (CASES / "inputs/food-bank.docx").read_bytes()[:9000], "truncated"),
        ("cut.pdf", (CASES / "inputs/bees.pdf").read_bytes()[:-200], "truncated"),
        ("cut.zip", zipped({"a.txt": FERRY})[:-9], "truncated"),
        ("cut.txt.gz", gzip.compress(FERRY.encode())[:-9], "truncated"),
        ("cut.json", b'[{"text": "The ferry is la', "truncated"),
        ("cut.csv", b'id,text\n1,The bus is late again.\n2,"The ferry is', "row 3 is malformed"),
        ("cut.sgml", b"<DOC><TEXT>The ferry is", "truncated"),
        ("login.pdf", b"<html>Please log in.</html>", "not one at all"),
        ("slides.pptx", zipped({"[Content_Types].xml": "", "ppt/a.xml": ""}), "damaged"),
        ("book.epub", zipped({"mimetype": "application/epub+zip"}), "unsupported"),
        ("note.rtf", b"{\\rtf1 The ferry is la", "truncated"),
        ("none.zip", zipped({"__MACOSX/._a": "x"}), "empty"),
        ("app.html", b"<html><script>start()</script></html>", "no text"),
        ("figures.csv", b"year,total\n2020,4\n2021,5\n", "--text-column"),
        ("saved.json", b'{"format": 1, "settings": {}, "documents": [], "summary": []}', "saved"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_alone_and_skipped_among_good_ones(name, data, cause):
    with pytest.raises(InputError, match=cause) as refusal:
        read([Upload(name, data)])
    assert str(refusal.value).startswith(name.removesuffix(".gz"))
    topic = read([Upload(name, data), Upload("good.txt", FERRY.encode())])
    assert names(topic) == ["good.txt"]
    assert cause in topic.skipped[0].reason


def test_a_missing_path_and_an_empty_folder_are_named(tmp_path):
    with pytest.raises(InputError, match=r"gone\.txt: there is no such file"):
        read([tmp_path / "gone.txt", Document("a", FERRY)])
    with pytest.raises(InputError, match=f"{tmp_path.name}: there are no documents"):
        read([tmp_path])


@pytest.mark.parametrize(
    "text",
    [
        "Excellent!",
        "Great café, lovely crème brûlée",
        "Hotel La Perla, Los Alamos: superb tapas",
        "GALE WARNING LIFTED. FERRIES RESUME NOON TODAY.",
        "Buy milk\nFix gate\nCall plumber\nBook dentist\nRenew passport\nWash car\nPay rent",
        "José Muñoz, Zoë Dvořáček and Łucja Wróbel won.",
    ],
)
def test_terse_english_is_not_refused(text):
    assert read([Document("a", text)]).documents[0].text == text


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "text",
    [
        "The café’s owner said “no” to a £40 rise.\n\nIt is Hélène’s last year – sadly.",
        "The rescue cost between €12 million and €15 million.",
        "It is the end of the list, and the rest is left to the reader " + "=-|. " * 20,
    ],
    ids=["accents", "euros", "signs"],
)
def test_encodings_and_line_ends_change_nothing(encoding, line_end, text):
    data = text.replace("\n", line_end).encode(encoding)
    assert read([Upload("a.txt", data)]).documents[0].text == text


@pytest.mark.parametrize(
    ("name", "date"),
    [
        ("2024-03-05-ferry.txt", "2024-03-05"),
        ("ferry_20240305.txt", "2024-03-05"),
        ("ferry 5 March 2024.txt", "2024-03-05"),
        ("ferry 25-03-2024.txt", "2024-03-25"),
        ("ferry 12345678.txt", None),
    ],
)
def test_a_file_name_can_give_the_date(name, date):
    assert read([Upload(name, FERRY.encode())]).documents[0].date == date


def test_a_date_that_reads_two_ways_is_not_guessed():
    topic = read([Document("a", f"01/02/2024\n\n{FERRY}")])
    assert topic.documents[0].date is None
    assert "could be 2024-02-01 or 2024-01-02" in str(topic.skipped[0])


@pytest.mark.parametrize(
    ("limit", "value", "data", "message"),
    [
        ("FILE_BYTES", 2**20, b"a" * (2**20 + 1), "limit of 1 MB a file"),
        ("FILE_BYTES", 2**20, gzip.compress(b"a" * 2**22), "limit of 1 MB a file"),
        ("UNPACKED_BYTES", 2**20, zipped({"a": "a" * 2**19, "b": "b" * 2**20}), "unpacks to"),
        ("ZIP_DEPTH", 1, zipped({"b.zip": zipped({"c.txt": FERRY})}), "nested past"),
        ("DOCUMENTS", 2, zipped(dict.fromkeys("abc", FERRY)), "limit of 2 documents"),
        ("CHARACTERS", 50, zipped(dict.fromkeys("abc", FERRY)), "sentences"),
    ],
    ids=["file", "gzip", "unpacked", "nesting", "documents", "text"],
)
def test_limits(monkeypatch, limit, value, data, message):
    monkeypatch.setattr(limits, limit, value)
    with pytest.raises(InputError, match=message) as refusal:
        read([Upload("big", data)])
    assert str(pickle.loads(pickle.dumps(refusal.value))) == str(refusal.value)


def test_plain_english_loads_no_other_formats_library():
    script = (
        "import sys; from casum.reading.sources import read; import casum.analysis.sentences;"
        "read(sys.argv[1:]);"
        "print(*{'lxml', 'pypdfium2', 'webvtt', 'spacy', 'numpy'} & sys.modules.keys())"
    )
    files = [CASES / "inputs" / name for name in ("gale-bulletin.txt", "meeting-notes.txt")]
    assert subprocess.check_output([sys.executable, "-c", script, *files]).strip() == b""


SAMPLES = sorted(path for path in (CASES / "inputs").iterdir() if path.is_file())


@given(st.sampled_from(SAMPLES), st.floats(0, 1), st.integers(0, 40), st.binary(max_size=8))
def test_a_damaged_file_is_read_or_refused_by_name(path, where, lost, noise):
    data = path.read_bytes()
    at = int(where * len(data))
    try:
        topic = read([Upload(path.name, data[:at] + noise + data[at + lost :])])
    except InputError as refusal:
        assert path.name in str(refusal) or path.suffix == ".zip"
    else:
        assert all(document.text.strip() for document in topic.documents)
