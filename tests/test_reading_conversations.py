"""Transcripts, captions and email: who said each sentence, and when."""

import textwrap
from email.message import EmailMessage

import pytest
from stages import split
from test_reading_blocks import word
from test_reading_formats import NOISE, STORY, A, B, C, D, body, column, opened, pdf

from casum.errors import InputError

ASK = "When will you have the ferry back in service?"


def spoken(topic):
    """Each body sentence, after its speaker and time."""
    documents, sentences, _ = split(topic.documents)
    found = []
    for each in sentences:
        document = documents[each.document]
        words = " ".join(document.text[slice(*each.span)].split())
        found.append((each.speaker, document.block_at(each.span[0]).time, words))
    return found


def left_out(topic):
    return {
        d.text[b.start : b.end]: b.kind.value
        for d in topic.documents
        for b in d.blocks
        if not b.is_prose
    }


TURNS = [("Ada Voss", f"{A} {B}"), ("Ivo Hale", ASK), ("Ada Voss", C)]
LINES = [f"{who}: {words}" for who, words in TURNS]
SAID = [("Ada Voss", A), ("Ada Voss", B), ("Ivo Hale", ASK), ("Ada Voss", C)]
TRANSCRIPTS = {
    "lines.txt": "\n".join(LINES),
    "headed.txt": "Harbour board\nDate: 7 June 2021\nPresent: Ada, Ivo\n\n" + "\n\n".join(LINES),
    "wrapped.txt": "\n".join(textwrap.fill(each, 50) for each in LINES),
    "above.txt": "\n\n".join(f"{who}:\n{words}" for who, words in TURNS),
    "roles.txt": "\n".join(f"{who} (Ostrey (North), Ind.): {words}" for who, words in TURNS),
    "a.md": "\n\n".join(f"**{who}:** {words}" for who, words in TURNS),
    "a.html": "<h1>Board</h1>" + "".join(f"<p><b>{who}:</b> {words}" for who, words in TURNS),
    "a.csv": "speaker,text\n" + "".join(f'{who},"{words}"\n' for who, words in TURNS),
    "a.docx": word(*((each, None) for each in LINES)),
    "a.pdf": pdf(column([line for each in LINES for line in textwrap.wrap(each, 60)])),
}


@pytest.mark.parametrize("name", TRANSCRIPTS)
def test_a_transcript_in_any_format_keeps_its_speakers(name):
    assert [(who, words) for who, _, words in spoken(opened(name, TRANSCRIPTS[name]))] == SAID


@pytest.mark.parametrize(
    "form",
    [
        "[{time}] {who}: {words}",
        "{time} {who}: {words}",
        "{who} ({time}): {words}",
        "{who} [{time}]:\n{words}\n",
        "{who}: ({time}) {words}",
        "{who}   {time}\n{words}\n",
        "[{who}] {time}\n{words}\n",
        "{time}\n{who}: {words}\n",
        "{time}.0 --> {time}.9\n{who}\n{words}",
        "[07/06/2021, {time}] {who}: {words}",
    ],
)
def test_timecodes_are_kept_beside_the_words(form):
    times = ["00:00:05", "00:01:10", "00:01:15"]
    turns = zip(times, TURNS, strict=True)
    text = "\n".join(form.format(time=time, who=who, words=words) for time, (who, words) in turns)
    wanted = zip(SAID, [times[0], *times], strict=True)
    assert spoken(opened("a.txt", text)) == [(who, time, words) for (who, words), time in wanted]


def test_a_speaker_goes_on_until_the_next_and_a_title_gives_the_date():
    text = f"Press conference, 7 June 2021\n\nCHAIR VOSS. {A}\n\n{B}\n\nMR. HALE. {ASK}\n\n"
    topic = opened("a.txt", f"{text}[Laughter]\n\nCHAIR VOSS. We hope so.\n\nAction: {D}")
    assert [who for who, _, _ in spoken(topic)] == [*["CHAIR VOSS"] * 2, "MR. HALE"] + [
        "CHAIR VOSS"
    ] * 2
    assert topic.documents[0].date == "2021-06-07"


@pytest.mark.parametrize(
    "text",
    [
        f"Pros: {A}\nCons: {B}\nPros: I like it a lot.\nCons: We were late again.",
        f"{A}\n\nNote: {B}\n\nWarning: you must {C}\n\nNote: {D}",
        f"Monday: {A}\nTuesday: {B}\nMonday: {C}",
        f"Ostrey: {A}\n\nTillow: {B}\n\nWexcombe: {C}",
        f"Step 1: {A}\nStep 2: {B}\nStep 1: {C}",
        f"LONDON: {A}\n\n{B}\n\n{C}",
        f"Root cause: {A}\nLessons Learned: {B}\nAction Items: {C}",
    ],
)
def test_other_labels_are_no_speakers(text):
    assert {who for who, _, _ in spoken(opened("a.txt", text))} == {None}


VTT = f"""WEBVTT
Kind: captions

NOTE {NOISE}

intro
00:05.000 --> 00:09.000 align:start
<v Ada Voss>The ferry to Ostrey was cancelled on Monday
after its ramp</v>

00:09.000 --> 00:14.000
<v Ada Voss>jammed in the <i>morning</i>. Engineers from Port Ellery</v>

00:14.000 --> 00:18.000
<v Ada Voss>{B.removeprefix("Engineers from Port Ellery ")}

00:18.000 --> 00:19.000
[Applause]

01:00:19.000 --> 01:00:22.000
<v.loud Ivo Hale>{ASK}
"""
SRT = f"""1
00:00:05,000 --> 00:00:09,000
Ada Voss: The ferry to Ostrey was cancelled on Monday

2
00:00:09,000 --> 00:00:18,000
after its ramp jammed in the morning. {B}

3
01:00:19,000 --> 01:00:22,000
{{\\an8}}Ivo Hale: {ASK}
"""


@pytest.mark.parametrize(("name", "text"), [("a.vtt", VTT), ("a.srt", SRT), ("srt.txt", SRT)])
def test_captions_are_joined_into_sentences(name, text):
    assert spoken(opened(name, text.replace("\n", "\r\n"))) == [
        ("Ada Voss", "00:00:05", A),
        ("Ada Voss", "00:00:09", B),
        ("Ivo Hale", "01:00:19", ASK),
    ]


def test_a_name_in_lower_case_is_a_speaker_if_it_comes_again():
    text = SRT.replace("Ada Voss:", "ada:").replace("after its", "ada: after its")
    assert spoken(opened("a.srt", text))[0] == ("ada", "00:00:05", A)


def test_an_unnamed_speaker_is_not_taken_for_the_last_one():
    text = SRT.replace("Ivo Hale:", ">>")
    assert spoken(opened("a.srt", text))[-1] == (None, "01:00:19", ASK)


def mail(text, sender="Ada Voss <ada@example.org>", when="Mon, 7 Jun 2021 23:41", **options):
    message = EmailMessage()
    message["From"], message["To"] = sender, "ivo@example.org"
    message["Subject"], message["Date"] = options.pop("subject", "Re: Ferry"), f"{when}:00 -0700"
    message.set_content(text, **options)
    return message


FOOTER = (
    "This message is confidential and may be privileged. If you are not the intended recipient, "
    "please delete it."
)
ENDINGS = {
    "quoted": f"On Sun, 6 Jun 2021 at 10:02, Ivo Hale <ivo@example.org>\nwrote:\n> {NOISE}",
    "Outlook": f"____\nFrom: Hale, Ivo\nSent: 6 June 2021 10:02\nTo: Ada\nSubject: Hi\n\n{NOISE}",
    "original": f"-----Original Message-----\nFrom: Ivo Hale\n\n{NOISE}",
    "standard signature": f"-- \nAda Voss\n{NOISE}",
    "sign-off": "Kind regards,\n\nAda Voss\nHarbour Master, Ostrey Ferries Ltd.\nTel. 0123 4567",
    "slogan": "Best,\nAda Voss\nWe have kept the islands moving since 1931.",
    "name": "Ada\n\nSent from my phone",
    "footer": f"Thanks!\nAda\n\n{textwrap.fill(FOOTER, 60)}",
    "signed below": f"Ivo Hale wrote:\n> {NOISE}\n\nBest wishes,\nAda",
}


@pytest.mark.parametrize("ending", ENDINGS.values(), ids=ENDINGS)
def test_only_the_senders_own_words_are_body(ending):
    text = f"Hi Ivo,\n\n{textwrap.fill(f'{A} {B}', 60)}\n\n{ending}\n"
    topic = opened("a.eml", mail(text).as_bytes())
    assert spoken(topic) == [("Ada Voss", "23:41", A), ("Ada Voss", "23:41", B)]
    (document,) = topic.documents
    assert (document.title, document.date) == ("Re: Ferry", "2021-06-07")
    assert set(ending.split()) - {">"} <= set(document.text.split())


def test_answers_between_quoted_lines_thanks_and_a_postscript_are_body():
    text = f"> {ASK}\n{A}\n\n> {NOISE}\n\nThanks.\n\n{B}\n\nCheers,\nAda\n\nPS {C}"
    topic = opened("a.eml", mail(text).as_bytes())
    assert body(topic) == [A, "Thanks.", B, f"PS {C}"]
    assert left_out(topic)[ASK] == "earlier message"


@pytest.mark.parametrize("more", ["The ramp is fixed.", "we also need a new ramp by june"])
def test_thanks_in_mid_message_hides_nothing(more):
    assert body(opened("a.eml", mail(f"{A}\n\nThanks!\n\n{more}").as_bytes()))[-1] == more


def test_an_html_message_is_read_as_a_plain_one_is():
    html = (
        f"<div>{A}</div><div><br></div><div>Regards,<br>Ada</div><div>On 6 June 2021 at 10:02, Ivo"
        f" Hale wrote:</div><blockquote><p>{NOISE}</blockquote>"
    )
    message = mail("Open this in a browser.", sender='"Voss, Ada" <ada@example.org>')
    message.add_alternative(html, subtype="html", charset="cp1250")
    assert spoken(opened("a.eml", message.as_bytes())) == [("Ada Voss", "23:41", A)]


@pytest.mark.parametrize("margin", ["", "> "])
def test_a_forwarded_message_is_its_own_senders(margin):
    inner = f"From: Ivo Hale <i@example.org>\nDate: 6 June 2021 10:02\nSubject: Ferry\n\n{B}"
    text = f"{A}\n\nBegin forwarded message:\n\n{textwrap.indent(inner, margin)}"
    assert spoken(opened("a.eml", mail(text).as_bytes())) == [
        ("Ada Voss", "23:41", A),
        ("Ivo Hale", "10:02", B),
    ]


def test_a_mailbox_is_in_order_of_date():
    messages = [
        mail(C, when="Tue, 8 Jun 2021 08:00"),
        mail(f"{B}\n\n>From here it is easy.", "Zoë Hale <z@example.org>"),
        mail(A, when="Mon, 7 Jun 2021 09:00"),
    ]
    data = b"\n".join(b"From - Mon Jun  7 09:00:00 2021\n" + each.as_bytes() for each in messages)
    assert spoken(opened("Inbox", data)) == [
        ("Ada Voss", "09:00", A),
        ("Zoë Hale", "23:41", B),
        ("Zoë Hale", "23:41", "From here it is easy."),
        ("Ada Voss", "08:00", C),
    ]


def test_attachments_are_documents_or_are_named():
    message = mail(A)
    binary = {"maintype": "application", "subtype": "octet-stream"}
    message.add_attachment(word((B, None)), filename="../plan.docx", **binary)
    message.add_attachment(f"{C}\n", filename="notes.txt")
    message.add_attachment(mail(D, "Ivo Hale <ivo@example.org>"))
    message.add_attachment(bytes(range(256)), filename="ramp.dwg", **binary)
    topic = opened("a.eml", message.as_bytes())
    assert sorted(body(topic)) == sorted(STORY)
    assert "a.eml, notes.txt" in [each.name for each in topic.documents]
    assert [each.name for each in topic.skipped] == ["a.eml, ramp.dwg"]
    assert ("Ivo Hale", "23:41", D) in spoken(topic)


def test_a_message_that_only_quotes_is_refused_with_the_cause():
    with pytest.raises(InputError, match=r"a\.eml: it has no text of its own"):
        opened("a.eml", mail(f"> {A}").as_bytes())


@pytest.mark.parametrize("line_end", [b"\r\n", b"\r", b"  \n"])
def test_line_ends_change_no_message(line_end):
    text = f"{A} The café is shut. {B}"
    head, _, rest = mail(text, cte="quoted-printable").as_bytes().partition(b"\n\n")
    data = (head + b"\n\n").replace(b"\n", line_end.lstrip(b" ")) + rest.replace(b"\n", line_end)
    assert body(opened("a.eml", data)) == [A, "The café is shut.", B]
