"""What readers hand on beside the text: its blocks, and where its date came from."""

import dataclasses
import datetime

import docx
import pytest
from hypothesis import given
from hypothesis import strategies as st
from stages import split
from test_reading_formats import STORY, A, B, C, D, body, column, opened, pdf, saved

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
        ("t/docs/a.txt", "El puerto estará cerrado hasta el lunes.", Kind.LANGUAGE),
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
