"""Files as LibreOffice saves them are read, and casum's own open in it."""

import csv
import os
import shutil
import subprocess

import openpyxl
import pptx
import pytest
from test_reading_formats import NOISE, STORY, A, B, C, D, body

import casum
from casum.reading.sources import read
from casum.views.exports import export

SOFFICE = shutil.which("soffice")
pytestmark = pytest.mark.skipif(
    not SOFFICE and not os.environ.get("CI"), reason="LibreOffice is not installed"
)

FIGURES = "The tank in Łódź holds 10⁶ litres at ≥5 degrees."
REPORT = f"""<html><meta charset=utf-8><h1>Ferry stuck</h1><p>{A} <s>{NOISE}</s>
<p>The tank in Łódź holds 10<sup>6</sup> litres at ≥5 degrees.<h2>What happens next</h2>
<ul><li>{B}<li>{C}</ul><table><tr><td>Day<td>Boats<td>Cars<tr><td>Monday<td>12<td>40</table><p>{D}"""


@pytest.fixture(scope="module")
def convert(tmp_path_factory):
    profile = f"-env:UserInstallation={tmp_path_factory.mktemp('profile').as_uri()}"

    def converted(path, to, *options):
        folder = tmp_path_factory.mktemp("saved")
        command = [SOFFICE, profile, "--headless", *options, "--convert-to", to, "--outdir", folder]
        subprocess.run([*command, path], check=True, capture_output=True, timeout=300)
        (saved,) = folder.iterdir()
        return saved

    return converted


@pytest.mark.parametrize(
    "to", ["odt", "docx:MS Word 2007 XML", "docx:Office Open XML Text", "rtf", "pdf"]
)
def test_a_report(convert, tmp_path, to):
    # A line through printed words is only a drawing.
    source = REPORT.replace(f"<s>{NOISE}</s>", "") if to == "pdf" else REPORT
    (tmp_path / "a.html").write_text(source, "utf-8")
    topic = read([convert(tmp_path / "a.html", to, "--infilter=HTML (StarWriter)")])
    assert body(topic) == [A, FIGURES, B, C, D]
    assert topic.documents[0].title == "Ferry stuck"
    assert "Monday" in topic.documents[0].text.partition(C[-12:])[2]


@pytest.mark.parametrize("to", ["xlsx", "xls", "ods"])
def test_a_spreadsheet(convert, tmp_path, to):
    rows = "".join(f'2021-06-07,{stars},"{each}"\n' for stars, each in enumerate(STORY, 1))
    (tmp_path / "a.csv").write_text(f"Date,Stars,Comment\n{rows}")
    topic = read([convert(tmp_path / "a.csv", to)])
    assert body(topic) == STORY
    first = topic.documents[0]
    assert (first.name, first.date) == (f"a.{to}, row 2", "2021-06-07")
    assert first.columns == (("Date", "2021-06-07"), ("Stars", "1"))


def test_slides(convert, tmp_path):
    deck = pptx.Presentation()
    for title, points in (("Ferry stuck", [A, B]), ("What next", [C])):
        slide = deck.slides.add_slide(deck.slide_layouts[1])
        slide.shapes.title.text, slide.placeholders[1].text = title, "\n".join(points)
    slide.notes_slide.notes_text_frame.text = D
    deck.save(tmp_path / "a.pptx")
    for path in (tmp_path / "a.pptx", convert(tmp_path / "a.pptx", "pptx")):
        topic = read([path])
        (document,) = topic.documents
        assert (body(topic), document.title) == (STORY, "Ferry stuck")
        assert [document.page(document.text.index(each)) for each in STORY] == [1, 1, 2, 2]


@pytest.fixture(scope="module")
def result():
    return casum.summarize([casum.Document("a", f"{A} {FIGURES} =1+1 is what he typed in.")])


def test_the_word_export_opens(convert, tmp_path, result):
    (tmp_path / "a.docx").write_bytes(export(result, "docx"))
    text = convert(tmp_path / "a.docx", "txt:Text (encoded):UTF8").read_text("utf-8")
    assert result.summary and all(line.text in text for line in result.summary)


def test_the_csv_export_opens_with_its_text_as_text(convert, tmp_path, result):
    (tmp_path / "a.csv").write_bytes(export(result, "csv"))
    opened = convert(tmp_path / "a.csv", "xlsx", "--infilter=CSV:44,34,76")
    cells = [cell for row in openpyxl.load_workbook(opened).active for cell in row]
    assert not [cell for cell in cells if cell.data_type == "f"]
    with (tmp_path / "a.csv").open(encoding="utf-8-sig", newline="") as file:
        wanted = {each for row in csv.reader(file) for each in row if " " in each}
    assert FIGURES in wanted and wanted <= {cell.value for cell in cells}
