"""Questions, with the real models and without them."""

import json
import os
import subprocess
import sys

import pytest

import casum
from casum import Document, InputError, models
from casum.analysis.encoders import Encoders
from casum.cli import main
from casum.ui.locations import SAMPLES
from casum.views import replies
from casum.views.exports import export

HAITI = SAMPLES / "haiti-earthquake"
FERRY = Document(
    "ferry.txt",
    "A ferry sank off Cape Orrin on Monday. Captain Joss Ardley swam ashore. He had worked at sea "
    'for 31 years. "We sailed late. The <b>pumps</b> had been broken since June. Nobody cared," '
    "deckhand Osric Hale said.",
)


@pytest.fixture(scope="module")
def haiti():
    if models.fetch(models.FOR_QUESTIONS):
        pytest.skip("the models for questions could not be fetched")
    return casum.summarize(HAITI, words=80)


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("Was there a tidal wave?", "tsunami"),
        ("How many years will rebuilding take?", "decades"),
        ("Which senior clergyman died?", "Joseph Serge Miot"),
        ("rice ration size", "25kg"),
    ],
)
def test_a_question_in_other_words_is_answered_and_opens_the_summary(haiti, question, answer):
    reply = haiti.ask(question)
    assert answer in reply.passages[0].text and len(reply.models) > 1
    assert haiti.topic.texts[reply.passages[0].sentence] in reply.passages[0].text
    assert answer in " ".join(haiti.revise(query=question).text.split("\n")[:2])


def test_the_latest_figure_comes_first_with_its_words_marked(haiti):
    first, second, _ = haiti.ask("How many people were killed?").passages
    assert first.text[slice(*first.answer)] == "222,570" and not first.outdated
    assert second.outdated and second.date < first.date


@pytest.mark.parametrize("question", ["Was there cholera in Haiti?", "Who was the defence lawyer?"])
def test_with_no_answer_it_says_so_and_never_that_the_documents_are_silent(haiti, question):
    reply = haiti.ask(question)
    assert not reply.answered and "only the closest" in reply.notices[0]
    assert reply.passages and not any(passage.answer for passage in reply.passages)


def test_an_unanswered_query_leaves_the_summary_as_it_was_and_says_so_in_every_format(haiti):
    result = haiti.revise(query="Was there cholera in Haiti?")
    assert result.text == haiti.text
    for format in ("markdown", "html", "json"):
        assert b"the summary is a general one" in export(result, format)


def test_a_brief_is_split_into_its_parts_and_each_is_covered(haiti):
    result = haiti.revise(query="Describe the arrests, and how food was handed out.", words=120)
    assert "children" in result.text and "rice" in result.text.lower()
    assert casum.Result.from_json(result.to_json()).composed.models == result.composed.models


def test_a_passage_brings_what_it_leans_on_and_a_quotation_its_speaker(haiti):
    result = casum.summarize(FERRY)
    leaning = result.ask("How long had the captain been a sailor?").passages[0]
    assert leaning.text.startswith("Captain Joss Ardley") and "31 years" in leaning.text
    reply = result.ask("Since when had the pumps been broken?")
    assert reply.passages[0].quoted and "Osric Hale" in reply.passages[0].speaker
    assert "\\<b\\>pumps" in replies.as_markdown([reply]) and "**June**" in replies.as_markdown(
        [reply]
    )


def test_without_the_models_it_works_on_static_vectors_and_says_so(monkeypatch):
    monkeypatch.setattr(Encoders, "has", lambda self, model: False)
    result = casum.summarize(HAITI, query="the missionaries", words=60)
    reply = result.ask("Was rice distributed?")
    assert "rice" in reply.passages[0].text.lower() and reply.models == (models.STATIC,)
    assert "casum fetch" in reply.notices[-1] and "casum fetch" in " ".join(result.notices)
    assert "missionaries" in result.text


def test_a_gpu_that_fails_gives_way_to_the_cpu(haiti):
    # Tensors on "meta" hold no numbers, so reading them fails as a broken device's would.
    assert Encoders("meta").embed(["A ferry sank."]).shape == (1, 384)


def test_the_library_never_fetches_and_the_command_survives_having_no_network(tmp_path):
    offline = os.environ | {"HF_HOME": str(tmp_path), "HF_HUB_OFFLINE": "1"}
    command = [sys.executable, "-m", "casum", "ask", "Was rice distributed?", HAITI]
    done = subprocess.run(command, env=offline, capture_output=True, text=True, check=True)
    assert "rice" in done.stdout.lower() and "could not be fetched" in done.stderr


def test_the_command_gives_json(haiti, capsys):
    assert main(["ask", "Which senior clergyman died?", str(HAITI), "--format", "json"]) == 0
    reply = json.loads(capsys.readouterr().out)
    assert reply["answered"] and reply["passages"][0]["source"].startswith("M006")


@pytest.mark.parametrize(("question", "cause"), [(" ?", "empty"), ("why " * 200, "limit is 500")])
def test_an_empty_or_very_long_question_is_refused(question, cause):
    with pytest.raises(InputError, match=cause):
        casum.summarize(FERRY).ask(question)


def test_a_folder_that_lacks_a_model_is_named(monkeypatch, tmp_path):
    monkeypatch.setenv(models.READER.variable, str(tmp_path))
    with pytest.raises(InputError, match="CASUM_READER_MODEL names a folder that lacks"):
        casum.summarize(FERRY).ask("Who swam?")


def test_evaluate_scores_a_file_of_questions(haiti, tmp_path, capsys):
    asked = [
        {"question": "Which senior clergyman died?", "answers": ["serge miot"]},
        {"question": "Which senior clergyman died?", "answers": ["the Pope"]},
        {"question": "Was there cholera?", "answers": []},
    ]
    (file := tmp_path / "questions.jsonl").write_text("\n".join(map(json.dumps, asked)))
    assert main(["evaluate", str(HAITI), "--questions", str(file)]) == 0
    table = capsys.readouterr().out
    assert "holds the answer | 0.50 | 2" in table and "questions declined | 1.00 | 1" in table


def test_the_answer_to_a_query_keeps_its_asides():
    story = Document(
        "bridge.txt",
        "The council opened a bridge on Monday. Its architect, a former circus acrobat, "
        "designed the bridge over a weekend.",
    )
    assert "acrobat" in casum.summarize(story, query="architect acrobat", epsilon=1).text
