"""What readers hand on beside the text: its blocks, and where its date came from."""

import dataclasses
import datetime

import docx
import pytest
from hypothesis import given
from hypothesis import strategies as st
from stages import split
from test_reading_formats import NOISE, STORY, A, B, C, D, body, column, opened, pdf, saved

from casum.document import Block, BlockKind, DateSource, Document
from casum.errors import InputError
from casum.notices import Kind
from casum.reading.layout import is_finished
from casum.reading.sources import Upload, read


def blocks(topic):
    (document,) = topic.documents
    return [(b.kind.value, b.depth, document.text[b.start : b.end]) for b in document.blocks]


def word(*paragraphs, created=None):
    file = docx.Document()
    for text, style in paragraphs:
        file.add_paragraph(text, style)
    if created:
        file.core_properties.created = created
    return saved(file)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", f"{A}\n\n- {B}\n\n> {C}\n\n{D}"),
        ("a.md", f"{A}\n\n1. {B}\n\n> {C}\n\n{D}"),
        ("a.html", f"<p>{A}<ul><li>{B}</ul><blockquote>{C}</blockquote><p>{D}"),
        ("a.docx", word((A, None), (B, "List Bullet"), (C, "Quote"), (D, None))),
    ],
    ids=lambda value: value[:6] if value[:2] == "a." else "",
)
def test_every_format_gives_the_same_blocks(name, content):
    wanted = [("paragraph", 0, A), ("list item", 0, B), ("paragraph", 1, C), ("paragraph", 0, D)]
    assert blocks(opened(name, content)) == wanted


def test_a_callers_text_is_laid_out_with_a_kind_for_all_that_is_not_body():
    text = (
        f"Ferry stuck\nBy Ada Voss\n\n{A} {B}\n\nWhat happens next\n\n{C} {D}\n\n"
        "Ostrey     12     14\n\nRead more: Otters are back."
    )
    assert blocks(read([Document("a", text)])) == [
        ("front matter", 0, "Ferry stuck"),
        ("front matter", 0, "By Ada Voss"),
        ("paragraph", 0, f"{A} {B}"),
        ("heading", 0, "What happens next"),
        ("paragraph", 0, f"{C} {D}"),
        ("table", 0, "Ostrey     12     14"),
        ("boilerplate", 0, "Read more: Otters are back."),
    ]


def test_analysis_follows_the_blocks_and_not_marks_in_the_text():
    text = " ".join(STORY)
    spans = [(text.index(each), text.index(each) + len(each)) for each in STORY]
    given = (Block(spans[0]), Block(spans[1], depth=1), Block(spans[2], BlockKind.HEADING))
    topic = read([Document("a", text, blocks=(*given, Block(spans[3])))])
    assert body(topic) == [A, B, D]
    assert [each.quoted for each in split(topic.documents)[1]] == [False, True, False]


@pytest.mark.parametrize("text", [A, " ".join(STORY)], ids=["shorter", "longer"])
def test_blocks_left_over_from_another_text_are_found_again(text):
    (document,) = read([Document("a", f"{B}\n\n{C}")]).documents
    assert blocks(read([dataclasses.replace(document, text=text)])) == [("paragraph", 0, text)]


PIECES = ["<p>", "<li>", "<h2>", "</h2>", "<br>", "<blockquote>", "</blockquote>", "<pre>", "\n"]


@given(st.lists(st.sampled_from([*PIECES, A, "Costs", "5 May 2020", "• ", "&gt; ", "---", "1. "])))
def test_reading_a_document_again_changes_nothing(pieces):
    try:
        (document,) = opened("a.html", "<body>" + "".join(pieces)).documents
    except InputError:
        return
    edges = [edge for block in document.blocks for edge in block.span]
    assert edges == sorted(edges)
    assert read([document]).documents == (document,)


MADE = datetime.datetime(2021, 6, 7)


@pytest.mark.parametrize(
    ("source", "wanted"),
    [
        (Document("2020-01-01", A, date="2021-06-07"), DateSource.GIVEN),
        (Upload("2020-01-01.csv", f"date,text\n2021-06-07,{A}".encode()), DateSource.FIELD),
        (Upload("a.md", f"---\ndate: 2021-06-07\n---\n{A}".encode()), DateSource.FIELD),
        (Upload("a.md", f"7 June 2021\n\n{A}".encode()), DateSource.TEXT),
        (Upload("2020-01-01.txt", f"7 June 2021\n\n{A}".encode()), DateSource.TEXT),
        (Upload("2021-06-07.docx", word((A, None), created=MADE)), DateSource.FILE_NAME),
        (Upload("a.docx", word((A, None), created=MADE)), DateSource.CREATED),
        (Upload("a.txt", A.encode()), None),
    ],
)
def test_a_date_says_where_it_came_from(source, wanted):
    (document,) = read([source]).documents
    assert (document.date, document.date_source) == (wanted and "2021-06-07", wanted)


@pytest.mark.parametrize(
    ("name", "text", "kind"),
    [
        ("t/a.txt", B, Kind.NOT_CHOSEN),
        ("t/docs/a.csv", f'Liked,Disliked\n"{B}","{A}"\n"{D}","{C}"', Kind.NOT_CHOSEN),
        ("t/docs/a.txt", f"01/02/2024\n\n{B}", Kind.DOUBTFUL_DATE),
        ("t/docs/a.txt", "", Kind.UNUSABLE),
    ],
)
def test_what_is_skipped_has_a_kind(name, text, kind):
    topic = read([Upload("t/docs/good.txt", A.encode()), Upload(name, text.encode())])
    assert [each.kind for each in topic.skipped] == [kind]


def test_dot_leaders_do_not_stall_the_reader():
    """With backtracking, each of these lines would take seconds, and the test hours."""
    assert not any(is_finished(f"Costs {'.' * 40}{page}") for page in range(5_000))


HEADED = {
    "a.txt": f"{A} {B}\n\nWho Pays for It?\n\n{C} {D}",
    "a.md": f"{A} {B}\n\n## Who Pays for It?\n\n{C} {D}",
    "a.html": f"<p>{A} {B}<h2>Who Pays<br>for <i>It</i>?</h2><p>{C} {D}",
    "bold.html": f"<p>{A} {B}<p><b>Who Pays for It?</b><p>{C} {D}",
    "a.docx": word((f"{A} {B}", None), ("Who Pays for It?", "Heading 2"), (f"{C} {D}", None)),
    "a.pdf": pdf(column([A, B]), [(72, 730, 16, "Who Pays for It?"), *column([C, D])]),
}


@pytest.mark.parametrize("name", HEADED)
def test_a_heading_stands_above_its_sentences_and_is_not_one(name):
    topic = opened(name, HEADED[name])
    before, heading, after = " ".join(
        f"|{words}|" if kind == "heading" else words for kind, _, words in blocks(topic)
    ).split("|")
    assert (before, heading, after) == (f"{A} {B} ", "Who Pays for It?", f" {C} {D}")
    assert body(topic) == STORY


def test_a_declared_heading_is_no_sentence_and_hides_no_date_line():
    topic = opened("a.md", f"# The ferry is stuck.\n\n7 June 2021\n\n{A}\n\n## It is old.\n\n{B}")
    assert (body(topic), topic.documents[0].date) == ([A, B], "2021-06-07")
    assert [words for kind, _, words in blocks(topic) if kind == "heading"] == [
        "The ferry is stuck.",
        "It is old.",
    ]


@pytest.mark.parametrize(
    ("name", "content", "kind"),
    [
        ("a.html", f"<nav>{NOISE}</nav><p>{A}", "page furniture"),
        ("a.html", f"<p>{A}<figure><figcaption>{NOISE}</figcaption></figure>", "caption"),
        ("a.md", f"{A}[^1]\n\n[^1]: {NOISE}", "note"),
        ("a.md", f"{A}\n\n```\n{NOISE}\n```", "code"),
        ("a.md", f"{A}\n\n| Day | Note |\n|--|--|\n| Monday | {NOISE} |", "table"),
        ("a.docx", word((A, None), (NOISE, "Caption")), "caption"),
        ("a.pdf", pdf([*column([A, A]), (72, 120, 8, NOISE)]), "note"),
        ("a.txt", f"{A} We use cookies: {NOISE}", "boilerplate"),
    ],
    ids=lambda value: value if len(value) < 20 else "",
)
def test_what_is_left_out_stays_in_the_text(name, content, kind):
    topic = opened(name, content)
    assert set(body(topic)) == {A}
    assert [each for each, _, words in blocks(topic) if NOISE in words] == [kind]


PROMPTS = ["Recommended action: boil the water.", "Register now to vote in May."]


@pytest.mark.parametrize(
    ("name", "content", "kept"),
    [
        ("a.txt", "\n\n".join([A, *PROMPTS]), True),
        ("a.txt", "\n\n".join([A, *PROMPTS, "Advertisement"]), False),
        ("a.html", "<p>".join([A, *PROMPTS]), False),
        ("a.docx", word(*((each, None) for each in [A, *PROMPTS, "Advertisement"])), True),
        ("a.csv", "\n".join(["text", A, *PROMPTS]), True),
    ],
    ids=["notice", "scraped", "page", "office", "cells"],
)
def test_a_prompt_is_furniture_only_on_the_web(name, content, kept):
    assert body(opened(name, content)) == [A, *PROMPTS * kept]


def test_a_slideshow_is_known_by_its_counter():
    slides = "".join(f"{number}/9 {NOISE}\n\n" for number in (1, 2, 3))
    assert body(opened("a.txt", f"{slides}{A}\n\n1/2 of it is done.")) == [A, "1/2 of it is done."]


@pytest.mark.parametrize(
    ("paragraphs", "title", "date"),
    [
        ([("Ferry stuck", "Title"), (A, None), ("7 May 2021", None)], "Ferry stuck", "2021-05-07"),
        ([("Minutes of 7 May 2021", "Title")], "Minutes of 7 May 2021", "2021-05-07"),
        ([("For immediate release", None), ("No boats", "Heading 1")], "No boats", "2021-06-07"),
        ([("FOR IMMEDIATE RELEASE", None), ("Ferry Stuck", None)], "Ferry Stuck", "2021-06-07"),
        ([("The ramp was surveyed in 1984 and 1985.", None)], None, None),
    ],
    ids=["standfirst", "date in title", "release", "unstyled release", "old paper"],
)  # fmt: skip
def test_titles_and_dates(paragraphs, title, date):
    data = word(*paragraphs, (f"{B} {C}", None), created=MADE)
    (document,) = opened("a.docx", data).documents
    assert (document.title, document.date) == (title, date)


def test_an_equation_is_written_on_one_line():
    formula = "<mfrac><mrow><mi>a</mi><mo>+</mo><mn>1</mn></mrow><msup><mi>b</mi><mn>2</mn></msup>"
    page = f"<p>The load is <math>{formula}</mfrac></math> at most."
    assert body(opened("a.html", page)) == ["The load is (a+1)/b² at most."]
