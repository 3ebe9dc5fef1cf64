import csv
import dataclasses
import io
import shlex
import subprocess
import sys
import zipfile

import docx
import lxml.html
import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

import casum
from casum.analysis.disagreement import Disagreement, Figure
from casum.cli import main
from casum.ui.locations import SAMPLES
from casum.views.exports import EXTENSIONS, export
from casum.views.wording import command, day, printable

HAITI = SAMPLES / "haiti-earthquake"
NAME = "=cmd() <img src=x> ![a](b) $1$ *c*\x01.txt"


@pytest.fixture(scope="module")
def result():
    return casum.summarize(HAITI, words=100)


@pytest.fixture(scope="module")
def awkward():
    text = "The <script>crane</script> lifted 40 *containers* at www.example.com for $5 & $6 today."
    return casum.summarize([casum.Document(NAME, text, title="# <b>T</b>")], pinned=[0], epsilon=0)


def reworded(result, text):
    composed = dataclasses.replace(
        result.composed, sentences=(dataclasses.replace(result.summary[0], text=text),)
    )
    return dataclasses.replace(result, composed=composed)


def rendered(result):
    html = (
        MarkdownIt().enable(["strikethrough", "table"]).render(export(result, "markdown").decode())
    )
    return lxml.html.fromstring(html)


def paragraphs(result):
    return [p.text for p in docx.Document(io.BytesIO(export(result, "docx"))).paragraphs]


@pytest.mark.parametrize("format", sorted(EXTENSIONS.keys() - {"rows"}))
def test_the_command_line_and_a_reopened_result_give_the_same_bytes(result, format, tmp_path):
    by = "theme" if format == "rows" else "list"
    result = result.revise(by=by)
    file = tmp_path / f"summary.{EXTENSIONS[format]}"
    assert main(["summarize", str(HAITI), "--words", "100", "--by", by, "-o", str(file)]) == 0
    reopened = casum.Result.from_json(result.to_json())
    assert file.read_bytes() == export(result, format) == export(reopened, format)
    assert str(SAMPLES).encode() not in file.read_bytes()


def test_a_word_file_holds_no_time_of_saving(result):
    members = zipfile.ZipFile(io.BytesIO(export(result, "docx"))).infolist()
    assert {member.date_time[0] for member in members} == {1980}


def test_each_sentence_cites_its_own_source(result):
    page, word = rendered(result), paragraphs(result)
    sources = [item.text for item in page.findall("ol/li")]
    for line, paragraph in zip(result.summary, page.findall("p"), strict=False):
        text, _, number = paragraph.text.removesuffix("] ").rpartition(" [")
        date = day(result.topic.document_of(line.sentence))
        source = sources[int(number) - 1]
        assert text == line.text
        assert result.place(line.sentence).document in source
        assert paragraph.text_content() in word and paragraph.text_content().endswith(f"({date})")
        assert f"[{number}] {source}" in word


def test_a_disagreement_is_exported_with_both_sources(result):
    first = result.summary[0].sentence
    cited = {result.sentences[line.sentence].document for line in result.summary}
    other = next(i for i, s in enumerate(result.sentences) if s.document not in cited)
    dispute = Disagreement("dead", Figure(first, "12"), (Figure(other, "15"),))
    composed = dataclasses.replace(result.composed, disagreements=(dispute,))
    disputed = dataclasses.replace(result, composed=composed)
    one, two = (result.topic.texts[i] for i in (first, other))
    days = [day(result.topic.document_of(i)) for i in (first, other)]
    note = f"“{one}” [1] ({days[0]}), but “{two}” [{len(cited) + 1}] ({days[1]})."
    assert note in paragraphs(disputed) and note in rendered(disputed).text_content()
    assert "Sources differ: 12" in export(disputed, "html").decode()


def test_csv_has_a_row_for_each_sentence(result):
    rows = list(csv.DictReader(io.StringIO(export(result, "csv").decode())))
    assert list(rows[0]) == ["text", "document", "date", "salience", "original"]
    assert [row["text"] for row in rows] == result.text.split("\n")
    assert [row["original"] for row in rows] == [
        result.topic.texts[line.sentence] for line in result.summary
    ]


@pytest.mark.parametrize("start", "=+-@")
def test_csv_cells_are_never_formulas(awkward, start):
    _, row = csv.reader(io.StringIO(export(reworded(awkward, f"{start}A1"), "csv").decode()))
    assert row[:2] == [f"'{start}A1", f"'{NAME}"]


@given(st.text("ab1 .)#*_`[]()<>!&;\\|~$=+-:", min_size=1).map(printable).filter(bool))
def test_any_sentence_stays_text_in_markdown(awkward, text):
    page = rendered(reworded(awkward, text))
    assert page.find("p").text == f"{text} [1]"
    assert {element.tag for element in page.iterdescendants()} == {
        "h1",
        "h2",
        "p",
        "ol",
        "ul",
        "li",
    }
    assert [heading.text for heading in page.findall("h2")] == ["Notes", "Sources"]


def test_names_stay_text_in_word(awkward):
    assert f"[1] # <b>T</b> ({printable(NAME)}, undated)" in paragraphs(awkward)


def test_the_report_is_self_contained_and_every_link_lands(result, awkward):
    for each in (result, awkward):
        page = lxml.html.fromstring(export(each, "html"))
        assert page.xpath("//script | //img | //b | //link | //*[@src]") == []
        assert {f"#{id}" for id in page.xpath("//@id")} >= set(page.xpath("//@href"))
        assert len(page.xpath("//svg")) == 2
        for line, link in zip(each.summary, page.xpath("//a[@class='prose']"), strict=True):
            source = page.get_element_by_id(link.get("href")[1:])
            assert (link.text, source.text) == (line.text, each.topic.texts[line.sentence])


def test_a_command_survives_the_shell_and_the_parser():
    line = command(["-a b;$(c).txt"], {"query": "-it's $HOME", "lambda_s": 0.1})
    wanted = ["./-a b;$(c).txt", "--query=-it's $HOME", "--lambda-s", "0.1"]
    assert shlex.split(line) == ["casum", "summarize", *wanted]


def test_the_formats_are_known_without_loading_any_library():
    check = (
        "import sys, casum.views.exports, casum.commands.app;"
        "assert not {'docx', 'numpy', 'plotly', 'streamlit'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", check], check=True)


def test_right_to_left_text_runs_from_the_right_even_after_a_foreign_name():
    sentence = "BBC דיווחה כי המשטרה עצרה שלושה חשודים בעיר ביום שלישי."
    result = casum.summarize([casum.Document("a.txt", sentence)], language="he")
    page = lxml.html.fromstring(export(result, "html"))
    assert page.xpath("//a[@class='prose']/@dir | //div[@class='passage']/@dir") == ["rtl", "rtl"]
    for paragraph in docx.Document(io.BytesIO(export(result, "docx"))).paragraphs:
        properties = [each.tag.rpartition("}")[2] for each in paragraph._p.xpath("w:pPr/*")]
        is_turned = paragraph.text.startswith(sentence)
        assert properties in ([["bidi"]] if is_turned else [[], ["pStyle"]])
