"""Each format, dressed as people really save it, must give the sentences of its clean text."""

import datetime
import html
import io
import json
import textwrap

import docx
import openpyxl
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from stages import split

from casum.document import Document
from casum.errors import InputError
from casum.reading.hyphens import mend_hyphens
from casum.reading.sources import Upload, columns_of, read

A, B, C, D = STORY = [
    "The ferry to Ostrey was cancelled on Monday after its ramp jammed in the morning.",
    "Engineers from Port Ellery expect to finish the repair by the end of the week.",
    "Islanders were offered seats on a fishing boat, which is run by Anselm Pike and his sons.",
    "The council has promised a second vessel, and it hopes to have one by next summer.",
]
NOISE = "Otters have come back to the town weir, and they have brought their young with them."


def opened(name, content, **options):
    data = content.encode() if isinstance(content, str) else content
    return read([Upload(name, data)], **options)


def body(topic):
    documents, sentences, _ = split(topic.documents)
    return [" ".join(documents[s.document].text[slice(*s.span)].split()) for s in sentences]


PAGES = {
    "nested divs": f"""<div id=top><a href=/>Home</a> <a href=/s>Sport</a></div><div class=wrap>
        <h1>Ferry stuck</h1><div class=txt><div>{A}</div><div>{B}</div><div>{C} {D}</div></div>
        <div class=more><p><a href=/o>{NOISE}</a></p></div></div>""",
    "line breaks": f"""<center><font size=5>Ostrey Echo</font></center><table><tr><td>
        <a href=/>Home</a><br><a href=/t>Tides</a><td><h2>Ferry stuck</h2><font>{A}<br><br>{B}<br>
        <br>{C}<br>{D}</font></table>""",
    "long comments": f"""<article class="post tag-social"><h1>Ferry stuck</h1><p>{A} {B}<p>{C} {D}
        </article><section id=comments>{f"<article><p>{NOISE}</p></article>" * 9}</section>""",
    "split by adverts": f"""<div class="page has-sidebar"><h1>Ferry stuck</h1><div class=story>
        <p>{A}<p>{B}</div><div class=ad-slot><p>{NOISE}</div><div class=story><p>{C}<p>{D}</div>
        </div><div class=sideBar><p>{NOISE}</div>""",
    "figures and tables": f"""<main><h1>Ferry stuck</h1><p>{A}<sup><a href=#n>[1]</a></sup></p>
        <figure><img src=x><figcaption>{NOISE}</figcaption></figure><h2>What next?</h2>
        <table><tr><th>Day<th>Note<tr><td>Monday<td>No boats ran.</table><ul><li><p>{B}</ul>
        <p style="display: none">{NOISE}<blockquote>{C}<sup>2</sup></blockquote>
        <form class=signup><p>{NOISE}</p></form><p>{D}</main>""",
    "in a form": f"""<form id=aspnetForm><header><h1>Ostrey Echo Online</h1><p>{NOISE}</header>
        <div id=content><h2>Ferry stuck</h2><p>{A}<p>{B}<p>{C}<p>{D}</div></form>""",
    "teasers": f"""<article><h1>Ferry stuck</h1><p>{A}<p>{B}<p>{C}<p>{D}
        </article><article><h2><a href=/o>Otters</a></h2><p>{NOISE}</article>""",
    "teasers that outweigh the story": f"""<main><article><h1>Ferry stuck</h1><p>{A}<p>{B}<p>{C}
        <p>{D}</article>{f"<article><h3><a href=/o>Otters</a></h3><p>{NOISE}</article>" * 9}""",
    "a question in bold": f"""<h1>Ferry stuck</h1><p>{A}<p><strong>What happens now?</strong>
        <p>{B}<p class=media__description>{NOISE}<p>{C}<p>{D}</p><address>{NOISE}</address>""",
    "comments under a heading": f"""<h1>Ferry stuck</h1><p>{A}<p>{B}<p>{C}<p>{D}</p>
        <h3>3 Comments</h3><div><p>{NOISE}</div>""",
    "control characters": f"<div>&#1;<h1>Ferry stuck</h1>\x0b<p>{A}<p>{B}<p>{C}<p>{D}</div>",
    "a wrapper named paywall": f"""<article><h1>Ferry stuck</h1><p>{A}<div class=paywall><p>{B}
        <p>{C}<p>{D}</div></article><div>{f"<div class=teaser><p>{NOISE}</div>" * 9}</div>""",
    "struck out by a class": f"""<style>.c3{{text-decoration:line-through}}</style>
        <h1>Ferry stuck</h1><p>{A} <span class="c1 c3">{NOISE}</span><p>{B}<p>{C}<p>{D}""",
    "bare": f"<h1>Ferry stuck</h1><p>{A}<p>{B}</p>{C}<p>{D}",
}


@pytest.mark.parametrize("page", PAGES.values(), ids=PAGES)
def test_a_web_page_gives_its_article(page):
    topic = opened("saved", f"<!DOCTYPE html><title>Ferry stuck | Ostrey Echo</title><body>{page}")
    assert body(topic) == STORY
    assert topic.documents[0].title == "Ferry stuck"


@pytest.mark.parametrize(
    ("markup", "date"),
    [
        (
            '<script type="application/ld+json">{"datePublished": "2021-06-07"}</script>',
            "2021-06-07",
        ),
        ('<meta name="DC.date.issued" content="2021-06-07">', "2021-06-07"),
        (
            '<aside><time>2020-01-01</time></aside><time datetime="2021-06-07">Mon</time>',
            "2021-06-07",
        ),
        ('<p class="byline">By Ada Voss, 7 June 2021</p>', "2021-06-07"),
        ("<h1>Ferry stuck</h1><div>June 7, 2021</div>", "2021-06-07"),
        ("<p class=date>Updated 9 June 2021 | Published 7 June 2021</p>", "2021-06-07"),
        (
            '<meta property="article:published_time" content="2021-06-08T02:10:00Z">'
            "<time datetime=2021-06-08T02:10:00Z>June 7, 2021</time>",
            "2021-06-07",
        ),
        ('<link rel=canonical href="https://example.org/2021/06/07/ferry">', "2021-06-07"),
        ("<footer>Copyright 1 January 2025</footer>", None),
    ],
)
def test_a_web_page_is_dated_by_its_publication(markup, date):
    topic = opened("a.html", f"<html>{markup}<article><p>{A}</p></article></html>")
    assert topic.documents[0].date == date


def test_struck_words_and_powers_keep_their_meaning():
    topic = opened("a.html", "<p>It holds <del>ten</del> 10<sup>6</sup> litres of water.")
    assert body(topic) == ["It holds 10⁶ litres of water."]


def test_markdown():
    text = (
        f'+++\ntitle = "Ferry stuck"\ndate = 2021-06-07\n+++\nWhat now?\n---\n> {A}[^1]\n\n'
        f"| Day | Note |\n|--|--|\n| Monday | No boats ran. |\n\n<!-- {NOISE} -->\n"
        f"1. {B}\n   - [x] {C}\n\n![{NOISE}](a.png)\n\n"
        f"    run(ferry)\n\n**Next**\n{D}\n\n[^1]: {NOISE}\n"
    )
    topic = opened("a.md", text)
    assert body(topic) == STORY
    assert (topic.documents[0].title, topic.documents[0].date) == ("Ferry stuck", "2021-06-07")


INDENTED = "\n".join(textwrap.fill(each, 60, initial_indent="   ") for each in STORY)
TAGGED = "".join(f"<P>\n{textwrap.fill(each, 60)}\n</P>\n" for each in STORY)
WIRES = {
    "AP": f"""<DOC>\n<DOCNO> AP880911-0016 </DOCNO>\n<FIRST>r i BC-Ferry 09-11</FIRST>
        <HEAD>Ferry stuck</HEAD><BYLINE>By ADA VOSS</BYLINE><TEXT>\n{INDENTED}\n</TEXT></DOC>""",
    "LA": f"""<DOC><DOCNO> LA091188-0001 </DOCNO><HEADLINE><P>Ferry stuck</P></HEADLINE>
        <TEXT>{TAGGED}</TEXT><GRAPHIC><P>{NOISE}</P></GRAPHIC></DOC>""",
    "FT": f"""<DOC><DOCNO>FT881-1</DOCNO><DATE>880911\n</DATE><HEADLINE>Ferry stuck</HEADLINE>
        <TEXT>\n{INDENTED}\n</TEXT></DOC>""",
    "WSJ": f"""<DOC><DOCNO>WSJ880911-0001</DOCNO><HL>Ferry stuck</HL><DD>09/11/88</DD>
        <LP>{A}</LP><TEXT>{B} {C}\n<TABLE>{NOISE}</TABLE>\n   {D}</TEXT></DOC>""",
    "Gigaword": f"""<DOC id="NWR_ENG_19880911.0001" type="story" >\n<HEADLINE>\nFerry stuck
        </HEADLINE><DATELINE>OSTREY, Sept 11</DATELINE><TEXT>{TAGGED}</TEXT></DOC>""",
    "sentences": f"""<doc><docno>X19880911.1</docno><headline>Ferry stuck</headline><text>
        {"".join(f'<s num="1"> {each}</s>' for each in STORY)}</text></doc>""",
    "NITF": f"""<?xml version="1.0"?><!DOCTYPE nitf [<!ENTITY e SYSTEM "notes.txt">]><nitf><head>
        <date.issue norm="19880911T000000"/></head><body><body.head><hl1>Ferry stuck</hl1>
        </body.head><body.content>{TAGGED}</body.content></body></nitf>""",
    "RSS": f"""<?xml version="1.0"?><rss><channel><title>Echo</title>
        <item><title>Ferry stuck</title>
        <pubDate>Sun, 11 Sep 1988 08:00:00 GMT</pubDate><description><![CDATA[{TAGGED}]]>
        </description></item></channel></rss>""",
    "RSS with the full text": f"""<?xml version="1.0"?><rss><item><title>Ferry stuck</title>
        <pubDate>11 Sep 1988</pubDate><description>{A[:30]}…</description><content:encoded>
        <![CDATA[<figure>{NOISE}</figure>{TAGGED}]]></content:encoded></item></rss>""",
    "Atom with escaped HTML": f"""<?xml version="1.0"?><feed><title>Echo</title><entry>
        <title>Ferry stuck</title><published>1988-09-11T08:00:00Z</published>
        <content type="html">{html.escape(TAGGED)}</content></entry></feed>""",
}


@pytest.mark.parametrize("wire", WIRES.values(), ids=WIRES)
def test_newswire_layouts(wire):
    topic = opened("wire.0016", wire)
    assert body(topic) == STORY
    assert (topic.documents[0].title, topic.documents[0].date) == ("Ferry stuck", "1988-09-11")


TABLES = {
    "a.tsv": f"id\ttext\n1\t{A}\n2\t{B}\n3\t{C}\n4\t{D}\n",
    "unicode text.txt": f"Name\tComment\nAda\t{A}\nIvo\t{B}\nLena\t{C}\nEdda\t{D}\n",
    "no header.csv": "".join(f'{n},"{each}"\n' for n, each in enumerate(STORY)),
    "one column.csv": "Survey export\n\nComments\n" + "\n".join(STORY),
    "one bare column.csv": "\n".join(STORY),
    "unquoted commas.csv": "id,text\n" + "".join(f"7,{each}\n" for each in STORY),
    "excel hint.csv": "sep=|\nid|score|remark\n" + "".join(f"7|1,5|{each}\n" for each in STORY),
    "notes above.csv": "Ferry survey,,\nExported,2024-01-01,\n,,\nid,Why did you travel today?,n\n"
    + "".join(f'7,"{each}",1\n,,\n8,n/a,1\n' for each in STORY),
    "repeated blurb.csv": "about,q2,link\n"
    + "".join(f'"{NOISE} {NOISE}","{each}",https://example.org/{each[:3]}\n' for each in STORY),
    "addresses.csv": "home,q1\n"
    + "".join(f'"{n} {"Upper Mill Lane, " * 9}","{each}"\n' for n, each in enumerate(STORY)),
    "scraps.csv": "id,text\n" + "".join(f'7,"<b>{each[:-1]}&#46;</b>"\n' for each in STORY),
    "bold.csv": "id,text\n" + "".join(f'7,"**{each}**"\n' for each in STORY),
    "nested.jsonl": "\n".join(json.dumps({"id": 1, "post": {"body": each}}) for each in STORY),
    "wrapped.json": json.dumps({"count": 4, "data": [{"text": each} for each in STORY]}, indent=2),
    "by column.json": json.dumps({"n": dict(enumerate("abcd")), "text": dict(enumerate(STORY))}),
    "by row.json": json.dumps({n: {"n": n, "text": each} for n, each in enumerate(STORY)}),
    "split.json": json.dumps({"columns": ["n", "text"], "data": list(enumerate(STORY))}),
    "lists.json": json.dumps({"n": [1, 2, 3, 4], "text": STORY}),
    "two header rows.csv": "Q1,Q2\nYour score,How was the ferry?\n"
    + "".join(f'7,"{each}"\n' for each in STORY),
    "strings.json": json.dumps(STORY),
}


@pytest.mark.parametrize("name", TABLES)
def test_a_table_has_a_document_a_row(name):
    topic = opened(name, TABLES[name])
    assert [document.text for document in topic.documents] == STORY
    assert not topic.skipped


def test_a_second_column_of_prose_is_mentioned_and_can_be_chosen():
    table = f'Title,Liked,Disliked\nLate again,"{B}","{A}"\nAll wet,"{D}","{C}"\n'
    topic = opened("a.csv", table)
    assert [(d.name, d.title, d.text) for d in topic.documents] == [
        ("a.csv, row 2", "Late again", B),
        ("a.csv, row 3", "All wet", D),
    ]
    assert "Disliked" in topic.skipped[0].name
    assert body(opened("a.csv", table, text_column="disliked")) == [A, C]
    with pytest.raises(InputError, match=r"a\.csv: it has no column 'x'.*Liked, Disliked"):
        opened("a.csv", table, text_column="x")


@pytest.mark.parametrize(
    ("other", "date"),
    [("25/02/2024", "2024-02-01"), ("02/25/2024", "2024-01-02"), ("03/02/2024", None)],
)
def test_a_column_of_dates_settles_its_own_order_or_is_not_guessed(other, date):
    topic = opened("a.csv", f"date,text\n01/02/2024,{A}\n{other},{B}\n")
    assert topic.documents[0].date == date
    assert [each.name for each in topic.skipped] == ([] if date else ["the dates of a.csv"])


@pytest.mark.parametrize(
    "stamp",
    ["45426", "1715688000", "1715688000.0", "1715688000123", "Tue May 14 12:00:00 +0000 2024"],
)
def test_dates_as_programs_export_them(stamp):
    assert opened("a.csv", f"date,text\n{stamp},{A}\n").documents[0].date == "2024-05-14"


@pytest.mark.parametrize(
    "name", ["owner_response", "replyContent", "Response from the owner", "Agent notes"]
)
def test_the_replies_to_reviews_are_not_the_text(name):
    table = f'review,{name}\n"{A}","{NOISE} {B}"\n"{C}","{NOISE} {D}"\n'
    assert body(opened("a.csv", table)) == [A, C]


@pytest.mark.parametrize(
    "text",
    [
        textwrap.indent(textwrap.fill(" ".join(STORY), 60), "> "),
        textwrap.fill(" ".join(STORY), 60).replace("\n", "\n\n     Page 1\n\f", 1),
    ],
    ids=["quoted email", "printout"],
)
def test_marks_in_the_margin_of_plain_text_break_no_sentence(text):
    assert body(opened("a.txt", text)) == STORY


def quoted(topic):
    """The quoted sentences, judged from the text alone as they are when a result is reopened."""
    (document,) = topic.documents
    sentences = split([Document("a", document.text)])[1]
    assert body(topic) == STORY
    return [each for each, sentence in zip(STORY, sentences, strict=True) if sentence.quoted]


def email_quote(text):
    return textwrap.indent(textwrap.fill(text, 50), "> ")


@pytest.mark.parametrize(
    ("name", "text", "wanted"),
    [
        ("a.html", f"<p>{A}</p><blockquote><p>{B}<ul><li>{C}</ul></blockquote>{D}", [B, C]),
        ("a.html", f"<p>{A}</p><blockquote>{B}<br><br>{C}</blockquote><p>{D}", [B, C]),
        ("a.html", f"<h1>Ferry</h1><blockquote><p>{A} {B}<p>{C} {D}</blockquote>", []),
        ("a.html", f"<p>{A}<p><i>{B}</i><p>{C} <i>{D}</i>", [B]),
        ("a.html", f"<p><em>{A}</em><p>{B}<p>{C}<p>{D}", []),
        ("a.txt", f"{A}\n\n        {B}\n\n{C} {D}", [B]),
        ("a.txt", "\n\n".join(f"    {each}" for each in STORY), []),
        ("a.md", f"{A}\n\n{email_quote(B)}\n{C}\n\n{D}", [B, C]),
        ("a.txt", f"{A}\n{email_quote(B)}\n>\n{email_quote(C)}\n{D}", [B, C]),
        ("a.txt", f"{email_quote(A)}\n\n{B} {C} {D}", [A]),
        ("a.txt", email_quote(" ".join(STORY)), []),
        ("a.txt", f"FYI\n\nBegin forwarded message:\n\n{email_quote(' '.join(STORY))}", []),
        ("a.txt", f"> Subject: Ferry\n>\n> {A}\n>> {B}\n> {C} {D}", [B]),
    ],
)
def test_block_quotations(name, text, wanted):
    assert quoted(opened(name, text)) == wanted


def test_quote_styles_in_word():
    file = docx.Document()
    for sentence, style in zip(STORY, [None, "Quote", "Intense Quote", None], strict=True):
        file.add_paragraph(sentence, style)
    assert quoted(opened("a.docx", saved(file))) == [B, C]


def test_an_inline_quotation_gets_the_marks_that_a_browser_shows():
    assert body(opened("a.html", f"<p><q>{A}</q></p>")) == [f"“{A}”"]


def test_a_more_than_sign_is_no_quotation():
    text = "The ferry is closed to all of the lorries that weigh\n>5 tonnes until the spring."
    assert opened("a.txt", text).documents[0].text == text


def test_json_lines_survive_a_bad_line():
    topic = opened("a.jsonl", f'{{"text": "{A}", "unixTime": 1623024000}}\n{{"text": "The')
    assert [(each.text, each.date) for each in topic.documents] == [(A, "2021-06-07")]
    assert topic.skipped[0].name == "a.jsonl, row 2"


def saved(file):
    file.save(buffer := io.BytesIO())
    return buffer.getvalue()


def test_a_workbook_is_read_past_its_notes_titles_and_hidden_sheets():
    book = openpyxl.Workbook()
    book.active.append([NOISE])
    answers, hidden = book.create_sheet("Answers"), book.create_sheet("Old")
    hidden.sheet_state = "hidden"
    hidden.append(["id", "text"])
    hidden.append([1, NOISE])
    for row in (["Ferry survey"], [], [None, "When", "Score", "Answer"]):
        answers.append(row)
    for each in STORY:
        answers.append([None, datetime.datetime(2021, 6, 7), 4.5, each])
    topic = opened("a.xlsx", saved(book))
    assert body(topic) == STORY
    assert (topic.documents[0].name, topic.documents[0].date) == (
        "a.xlsx, Answers, row 4",
        "2021-06-07",
    )
    assert [each.name for each in topic.skipped] == ["a.xlsx, Sheet"]


def test_a_second_sheet_with_one_column_of_comments_is_read():
    book = openpyxl.Workbook()
    for row in (["id", "Comment"], [1, A], [2, B]):
        book.active.append(row)
    book.create_sheet("Late")
    for each in ("Comment", C, D):
        book["Late"].append([each])
    assert sorted(body(opened("a.xlsx", saved(book)))) == sorted(STORY)


@pytest.mark.parametrize(
    ("name", "table"),
    [
        ("a.csv", f"stars,text,port,kept\n2,{A},,true\n4.5,{B},Ostrey,false"),
        (
            "a.jsonl",
            json.dumps({"stars": 2, "text": A, "port": "", "kept": True})
            + "\n"
            + json.dumps({"stars": 4.5, "text": B, "port": "Ostrey", "kept": False}),
        ),
    ],
    ids=["csv", "jsonl"],
)
def test_a_row_keeps_its_other_cells(name, table):
    assert [each.columns for each in opened(name, table).documents] == [
        (("stars", "2"), ("port", ""), ("kept", "true")),
        (("stars", "4.5"), ("port", "Ostrey"), ("kept", "false")),
    ]
    assert columns_of(Upload(name, table.encode())) == ["stars", "text", "port", "kept"]


def test_only_a_table_has_columns():
    assert columns_of(Upload("a.txt", A.encode())) == columns_of(Upload("a.xlsx", b"PK")) == []


def test_word_shows_what_would_print():
    file = docx.Document()
    file.add_heading("Ferry stuck", 0)
    file.add_paragraph("7 June 2021", "Subtitle")
    first = file.add_paragraph(A[:4])
    first._p.append(
        parse_xml(f"<w:hyperlink {nsdecls('w')}><w:r><w:t>{A[4:]}</w:t></w:r></w:hyperlink>")
    )
    first.add_run(NOISE).font.hidden = True
    file.add_paragraph(NOISE, "Caption")
    file.add_heading("What next?", 2)
    file.add_paragraph(B[:-1], "List Bullet")
    file.add_table(1, 1).cell(0, 0).text = C
    file.add_paragraph(D)
    topic = opened("a.docx", saved(file))
    assert body(topic) == [A, B[:-1], C, D]
    assert (topic.documents[0].title, topic.documents[0].date) == ("Ferry stuck", "2021-06-07")


def test_word_tells_notes_from_powers_and_headings_from_questions():
    file = docx.Document()
    paragraph = file.add_paragraph(A)
    paragraph.add_run("3").font.superscript = True
    paragraph.add_run(" It holds 10")
    paragraph.add_run("6 ").font.superscript = True
    paragraph.add_run("litres.")
    file.add_paragraph().add_run("What happens now?").bold = True
    file.add_paragraph("Who will pay for it?")
    wanted = [A, "It holds 10⁶ litres.", "Who will pay for it?"]
    assert body(opened("a.docx", saved(file))) == wanted


def pdf(*pages):
    """A PDF from each page's (x, y, size, text) pieces, drawn in the order given."""
    kids = " ".join(f"{3 + 2 * number} 0 R" for number in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"]
    for pieces in pages:
        stream = "".join(
            f"BT /F {size} Tf {x} {y} Td ({text}) Tj ET\n" for x, y, size, text in pieces
        )
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents {len(objects) + 2} 0 R"
            "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>",
            f"<</Length {len(stream)}>>stream\n{stream}endstream",
        ]
    listed = "".join(f"{number} 0 obj {each} endobj\n" for number, each in enumerate(objects, 1))
    return f"%PDF-1.4\n{listed}trailer <</Root 1 0 R>>\n%%EOF"


def column(lines, x=72, top=700, step=14):
    return [(x, top - step * number, 11, line) for number, line in enumerate(lines)]


NARROW = textwrap.wrap(" ".join(STORY), 40)
TITLE = (150, 740, 20, "Ferry stuck")
LEFT, RIGHT = column(NARROW[:5]), column(NARROW[5:], x=320)
PDFS = {
    "columns drawn row by row": [[TITLE, *sorted(LEFT + RIGHT, key=lambda piece: -piece[1])]],
    "right column drawn first": [[*RIGHT, *LEFT, TITLE]],
    "double spaced": [[TITLE, *column(NARROW, step=28)]],
    "header on later pages only": [
        [TITLE, *column(NARROW[:1])],
        [(72, 800, 11, "Harbour Board minutes"), *column(NARROW[1:]), (290, 40, 11, "- 2 -")],
    ],
    "a footnote and a figure in mid-sentence": [
        [TITLE, *column(NARROW[:3]), (72, 120, 8, "1 Otters were not consulted.")],
        [(72, 730, 11, "Figure 1. The ramp at low tide."), *column(NARROW[3:])],
    ],
    "a table": [
        [TITLE, *column(textwrap.wrap(f"{A} {B}", 80))]
        + [
            (72 + 120 * n, y, 11, cell)
            for y in (650, 636)
            for n, cell in enumerate(["Day", "12", "No."])
        ]
        + column(textwrap.wrap(f"{C} {D}", 80), top=600)
    ],
    "a column narrowed by a picture": [[TITLE, *column([*textwrap.wrap(f"{A} {B} {C}", 34), D])]],
    "numbered lines": [[TITLE, *column(NARROW), *column(map(str, range(1, 15)), x=30)]],
    "a caption beside the text": [[TITLE, *column(NARROW), (330, 673, 8, "The ramp at dawn.")]],
    "a pulled quotation beside the text": [
        [TITLE, *column(NARROW, x=200), (72, 671, 16, "No boats"), (72, 653, 16, "for a week")]
    ],
    "a line in smaller type": [
        [TITLE, *((x, y, 9 if y == 686 else 11, t) for x, y, _, t in column(NARROW))]
    ],
}


@pytest.mark.parametrize("pages", PDFS.values(), ids=PDFS)
def test_a_pdf_gives_its_running_text(pages):
    topic = opened("a.pdf", pdf(*pages))
    assert body(topic) == STORY
    assert topic.documents[0].title == "Ferry stuck"


def test_a_scanners_stamp_is_no_text_layer():
    picture = "q 595 0 0 842 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID 80> EI Q"
    scan = pdf([(400, 20, 9, f"Scanned with ScanMate) Tj ET {picture} BT (")])
    with pytest.raises(InputError, match="OCR"):
        opened("a.pdf", scan)


def test_a_pdf_names_the_page():
    (document,) = opened("a.pdf", pdf(column([A]), [], column([B]))).documents
    places = [document.place(document.text.index(each)) for each in (A, B)]
    assert places == ["a.pdf, page 1", "a.pdf, page 3"]


@pytest.mark.parametrize(
    ("broken", "whole"),
    [
        ("the infra-\nstructure", "the infrastructure"),
        ("a well-\nknown, twenty-\nfive mile path", "a well-known, twenty-five mile path"),
        ("no long-\ner", "no longer"),
        ("anti-\nAskel, 1990-\n1995", "anti-Askel, 1990-1995"),
        ("pre-\nand post-war", "pre- and post-war"),
        ("the co-op's co-\nop", "the co-op's co-op"),
        ("a state-of-\nthe-art pump", "a state-of-the-art pump"),
    ],
)
def test_hyphens_at_line_ends(broken, whole):
    assert mend_hyphens(broken) == whole


def test_spaces_after_a_line_end_hyphen_change_nothing():
    assert (
        mend_hyphens("the infra-  \nstructure - \nall of it") == "the infrastructure - \nall of it"
    )


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("The mill in Łódź was sold to a firm from Gdańsk in the spring.", "cp1250"),
        ("The owner of the café said that it was the last year.", "mac_roman"),
    ],
)
def test_other_code_pages_keep_their_accents(text, encoding):
    assert opened("a.txt", text.encode(encoding)).documents[0].text == text
