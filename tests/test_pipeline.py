import json
import os
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import casum
from casum import Document, InputError, Place, Settings
from casum.registry import OFFERED

SAMPLES = Path(__file__).parents[1] / "sample_topics"
HAITI = SAMPLES / "haiti-earthquake"
THREE = (
    "A storm closed the harbour at Tillow on Monday. Waves broke over the sea wall for six hours. "
    "Ferries will sail again on Friday."
)


@pytest.fixture(scope="module")
def haiti():
    return casum.summarize([HAITI], words=100)


def words(text):
    return [w for w in re.findall(r"[^\W_]+", text.upper().casefold()) if w not in ("a", "an")]


def assert_traceable(result):
    assert 0 < len(result.text.split()) <= result.settings.words
    assert len(result.text.splitlines()) == len(result.summary)
    for chosen in result.summary:
        source = result.sentences[chosen.sentence]
        text = result.documents[source.document].text
        assert words(chosen.text) == words(" ".join(text[a:b] for a, b in chosen.kept))
        spans = sorted([*chosen.kept, *(removal.span for removal in chosen.removed)])
        assert "".join(text[a:b] for a, b in spans) == text[slice(*source.span)]
        assert all(removal.reason for removal in chosen.removed)


def chosen(result):
    return [sentence.sentence for sentence in result.summary]


def test_haiti_opens_with_the_earthquake_and_gives_the_latest_toll(haiti):
    assert_traceable(haiti)
    opening = haiti.summary[0].text
    assert "earthquake" in opening and "Haiti" in opening and "7.0" in opening
    assert "222,570" in haiti.text and "200,000 people" not in haiti.text
    assert len(haiti.text.split()) >= 90


def test_training_lowers_the_loss_and_finds_distinct_themes(haiti):
    assert len(haiti.loss) == 20
    assert haiti.loss[-1] < haiti.loss[0] * 0.95
    attention = haiti.salience.attention
    assert attention.shape == (5, len(haiti.sentences))
    np.testing.assert_allclose(attention.sum(axis=1), 1, rtol=1e-4)
    assert np.triu(np.corrcoef(attention), 1).max() < 0.8


def test_terms_are_written_as_people_write_them(haiti):
    terms = [term.term for term in haiti.terms]
    assert set(terms[:2]) == {"Haiti", "earthquake"} and haiti.terms[0].salience == 1
    assert {"earthquake", "Port-au-Prince", "Red Cross", "200,000"} <= set(terms)
    assert not {"earthquak", "000", "Prince", "the"} & set(terms)
    assert len(set(terms)) == len(terms)


def test_file_order_and_process_do_not_matter(haiti):
    files = sorted((HAITI / "docs").iterdir(), reverse=True)
    command = [sys.executable, "-m", "casum", "summarize", *files, "--words=100", "--format=json"]
    other = subprocess.check_output(command, env=os.environ | {"PYTHONHASHSEED": "7"})
    assert json.loads(other) == json.loads(haiti.to_json())


def test_revising_equals_a_fresh_run_and_retrains_only_when_it_must(haiti):
    epochs = []
    shorter = haiti.revise(words=50, epsilon=0.2, progress=epochs.append)
    assert not epochs and haiti.settings.words == 100
    assert shorter.to_json() == casum.summarize([HAITI], words=50, epsilon=0.2).to_json()
    haiti.revise(lambda_s=0.1, progress=epochs.append)
    assert len(epochs) == 20


@settings(max_examples=25)
@given(st.integers(12, 400), st.floats(0, 1))
def test_any_length_and_epsilon_stay_traceable_and_in_budget(haiti, budget, epsilon):
    assert_traceable(haiti.revise(words=budget, epsilon=epsilon))


def test_epsilon_bounds_the_salience_of_what_is_removed():
    text = "But Petra Quill, a retired teacher, won the seat."
    result = casum.summarize([Document("a", text)], words=5, epsilon=1)
    assert result.text == "Petra Quill won the seat."
    with pytest.raises(InputError, match="No sentence fits"):
        result.revise(epsilon=1e-9)
    assert result.revise(epsilon=1e-9, words=9).text.startswith("Petra Quill, a retired")
    assert result.revise(epsilon=0, words=9).text.startswith("But Petra")


def test_a_higher_lambda_s_leaves_fewer_salient_words(haiti):
    def salient(lambda_s):
        return sum(term.salience > 0.3 for term in haiti.revise(lambda_s=lambda_s).terms)

    assert salient(0.001) > salient(0.03) > salient(0.2)


def test_pins_exclusions_and_restorations_are_obeyed_and_outlast_retraining(haiti):
    unwanted = chosen(haiti)[0]
    pinned = next(i for i, text in enumerate(haiti.topic.texts) if text.startswith("It occurred"))
    revised = haiti.revise(pinned=[pinned], excluded=[unwanted]).revise(seed=3)
    assert pinned in chosen(revised) and unwanted not in chosen(revised)

    long = haiti.revise(words=250)
    shortened = next(sentence for sentence in long.summary if sentence.removed)
    start, end = shortened.removed[0].span
    restored = long.revise(restored=[Place(long.place(shortened.sentence).document, (start, end))])
    [again] = [s for s in restored.summary if s.sentence == shortened.sentence]
    assert any(a <= start and end <= b for a, b in again.kept)
    assert_traceable(restored)


def test_a_pin_outlasts_leaving_out_another_document_but_not_its_own(haiti):
    pin = haiti.place(len(haiti.sentences) - 1)
    others = casum.summarize(haiti.documents[1:], words=100, pinned=[pin])
    assert pin in map(others.place, chosen(others))
    assert pin.document not in casum.summarize(haiti.documents[:-1], pinned=[pin]).to_json()


def test_pins_past_the_budget_are_refused(haiti):
    with pytest.raises(InputError, match="pinned sentences need"):
        haiti.revise(pinned=range(20))


@pytest.mark.parametrize("options", [*({"method": m} for m in OFFERED), {"preset": "paper"}])
@pytest.mark.parametrize("text", [THREE, "Rain fell on the town.", "It is what it is."])
def test_tiny_topics_give_their_sentences(text, options):
    result = casum.summarize([Document("a", text)], epochs=2, **options)
    assert_traceable(result)
    assert casum.Result.from_json(result.to_json()).text == result.text


def test_a_budget_that_nothing_fits_names_the_shortest_sentence():
    with pytest.raises(InputError, match="the shortest has 6 words"):
        casum.summarize([Document("a", THREE)], words=2)


def test_a_solver_out_of_time_still_gives_a_summary_and_says_so(haiti):
    hurried = haiti.revise(words=1500, solver_seconds=0.001, pinned=[7])
    assert_traceable(hurried)
    assert 7 in chosen(hurried) and "time limit" in hurried.notices[-1]


@pytest.mark.parametrize(
    "options",
    [
        {"words": 0},
        {"words": 2.5},
        {"epsilon": float("nan")},
        {"lambda_a": 2},
        {"cell": "rnn"},
        {"word": 5},
        {"pinned": ["a"]},
    ],
)
def test_bad_options_are_refused_by_name(options):
    with pytest.raises(InputError, match=next(iter(options))):
        casum.summarize([Document("a", THREE)], **options)


def test_a_preset_is_only_a_set_of_settings():
    paper = Settings().revise(preset="paper")
    assert (paper.hidden, paper.epochs, paper.epsilon, paper.selection) == (
        500,
        200,
        0.005,
        "phrases",
    )
    assert paper.revise(preset="default") == Settings()
    mixed = Settings().revise(preset="paper", training="default", words=80)
    assert (mixed.hidden, mixed.selection) == (32, "phrases")
    assert Settings().revise(**mixed.departures()) == mixed
