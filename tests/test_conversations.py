"""Summaries of meetings and email. test_reading_conversations.py tests how they are read."""

import io
import json
import zipfile

import pytest
from briefing_inputs import (
    check_promises,
    printed,
    rows_of,
    sentence_with,
    static_vectors_alone,  # noqa: F401
)
from hypothesis import given, settings
from hypothesis import strategies as st

import casum
from casum import Document, InputError
from casum.cli import main
from casum.views.exports import export

TURNS = [
    ("Ann Lee", "Um, so we decided to move the launch of the kettle to 14 March."),
    ("Bo Tran", "Yeah."),
    ("Bo Tran", "Um, the the plastic casing costs 12 euros for each kettle."),
    ("Ann Lee", "Okay, right."),
    ("Carla de Souza", "Will the supplier cut the price of the casing?"),
    ("Bo Tran", "The supplier agreed to deliver 500 steel lids by Friday."),
    ("Carla de Souza", "Mm-hmm."),
    ("Carla de Souza", "The marketing team will test the kettle with forty customers in Leeds."),
    ("Ann Lee", "We agreed to drop the digital display from the kettle."),
]
CAPTIONS = "WEBVTT\n\n" + "\n".join(
    f"00:0{n}:00.000 --> 00:0{n}:30.000\n<v {name}>{text}\n" for n, (name, text) in enumerate(TURNS)
)
SHAPES = ("list", "theme", "date", "document")


@pytest.fixture(scope="module")
def meeting(tmp_path_factory):
    (path := tmp_path_factory.mktemp("talk") / "meeting.vtt").write_text(CAPTIONS)
    return casum.summarize(path)


@pytest.fixture(scope="module")
def shaped(meeting):
    return {by: meeting.revise(by=by) for by in SHAPES}


def test_each_line_starts_with_whoever_said_it(meeting):
    assert meeting.genre == "conversation"
    said = {text: name for name, text in TURNS}
    for line, shown in zip(meeting.summary, meeting.text.splitlines(), strict=True):
        name = said[meeting.topic.texts[line.sentence]]
        assert shown == f"{name}: {line.text}" and name not in line.text


def test_chatter_and_questions_are_left_out(meeting):
    assert "500 steel lids" in meeting.text
    assert not any(each in meeting.text for each in ("Yeah", "Okay", "Mm-hmm", "?"))


def test_a_stumble_is_a_cut_with_a_reason(meeting):
    [line] = [each for each in meeting.summary if "12 euros" in each.text]
    assert line.text == "The plastic casing costs 12 euros for each kettle."
    assert line.removed and all(each.reason for each in line.removed)


@pytest.mark.parametrize(
    "decision",
    [
        "14 March",
        "forty customers",
        "digital display",
    ],
)
def test_with_room_to_spare_every_decision_is_told(meeting, decision):
    assert decision in meeting.text


def test_a_name_counts_against_the_length(meeting):
    pin = [sentence_with(meeting, "marketing")]  # twelve words, and a name of three
    assert meeting.revise(pinned=pin, words=15).words == 15
    with pytest.raises(InputError, match="need 15 words"):
        meeting.revise(pinned=pin, words=14)


def test_no_filler_titles_a_theme(shaped):
    pinned = shaped["theme"].revise(pinned=[0])
    assert not any("um" in each.title.lower().split(", ") for each in pinned.sections)


@pytest.mark.parametrize("format", ["markdown", "html", "csv", "docx"])
def test_every_export_has_the_speaker_and_the_time(meeting, format):
    data = export(meeting, format)
    if format == "docx":
        data = zipfile.ZipFile(io.BytesIO(data)).read("word/document.xml")
    text = data.decode().replace("\\", "")
    assert "Bo Tran" in text and "05:00" in text


def test_the_command_keeps_the_speaker_apart_from_the_text(tmp_path, capsys):
    (path := tmp_path / "meeting.txt").write_text("\n".join(map(": ".join, TURNS)))
    assert main(["summarize", str(path), "--format", "json"]) == 0
    saved = json.loads(capsys.readouterr().out)
    assert [each["speaker"] for each in saved["sentences"]] == [name for name, _ in TURNS]
    assert not any(":" in each["text"] for each in saved["summary"])


def test_a_thread_is_in_order_of_date_and_credits_each_sender(tmp_path):
    first = "We agreed to ship the new kettle from Leeds on 14 March."
    second = "The supplier will deliver 500 steel lids by Friday."
    for name, sender, day, body in [
        ("b", "Ann Lee", 3, first),
        ("a", "Bo Tran", 4, f"{second}\n\nOn 3 Feb 2031, Ann Lee wrote:\n> {first}"),
    ]:
        (tmp_path / f"{name}.eml").write_text(
            f"From: {sender} <{name}@example.com>\nDate: {day} Feb 2031 09:00:00 +0000\n"
            f"Subject: Kettle\n\n{body}\n"
        )
    result = casum.summarize(tmp_path, by="date")
    assert result.text == (
        f"3 February 2031\nAnn Lee: {first}\n\n4 February 2031\nBo Tran: {second}"
    )
    assert [row["speaker"] for row in rows_of(export(result, "csv").decode())] == [
        "Ann Lee",
        "Bo Tran",
    ]


@pytest.mark.parametrize("by", SHAPES)
@settings(max_examples=10)
@given(words=st.integers(20, 90), pin=st.integers(0, len(TURNS) - 1))
def test_any_summary_of_talk_is_traceable_fits_and_is_saved_whole(shaped, by, words, pin):
    result = shaped[by].revise(words=words, pinned=[pin])
    assert pin in printed(result)
    check_promises(result)


@pytest.mark.parametrize("method", ["lead", "lexrank"])
def test_other_methods_count_names_too(method):
    talk = Document("meeting.txt", "\n".join(map(": ".join, TURNS)))
    result = casum.summarize(talk, method=method)
    for words in range(18, 40):
        check_promises(result.revise(words=words))
