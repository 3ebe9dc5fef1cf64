"""The paper's selection: its ILP against brute force, and the summaries that it gives."""

import itertools
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import casum
from casum.languages.english.compression.cuts import approve, parse_sentences
from casum.selection.phrase_ilp import MOST_SENTENCES, Offer, Unit, Version, choose
from casum.selection.solver import OUT_OF_TIME

HAITI = Path(__file__).parent.parent / "sample_topics" / "haiti-earthquake"


@st.composite
def problems(draw):
    def unit(kind, parent=None):
        concepts = draw(st.frozensets(st.integers(0, 9), max_size=4))
        return Unit(kind, float(draw(st.integers(0, 20))), concepts, parent)

    offers = []
    for sentence in range(draw(st.integers(1, 3))):
        units = [unit("NP"), unit("VP")]
        for _ in range(draw(st.integers(0, 2))):
            parent = draw(st.sampled_from([u for u in units if not children(units, u)]))
            units += [unit(parent.kind, parent), unit(parent.kind, parent)]
        leaves = st.sampled_from([u for u in units if not children(units, u)])
        drops = draw(st.lists(st.frozensets(leaves, min_size=1), max_size=2))
        versions = [Version(draw(st.integers(5, 10)))]
        versions += [Version(draw(st.integers(1, 5)), dropped) for dropped in drops]
        offers.append(Offer(sentence, tuple(units), tuple(versions)))
    required = draw(st.sampled_from([(), (0,)]))
    conflicts = draw(st.sampled_from([(), ((0, 1),), ((1, 2),)]))
    return offers, draw(st.integers(10, 25)), required, conflicts


def children(units, parent):
    return [unit for unit in units if unit.parent is parent]


def equation_16(units):
    def jaccard(a, b):
        return len(a.concepts & b.concepts) / (len(a.concepts | b.concepts) or 1)

    pairs = ((a, b) for a, b in itertools.combinations(units, 2) if a.kind == b.kind)
    penalty = sum((a.salience + b.salience) * jaccard(a, b) for a, b in pairs)
    return sum(unit.salience for unit in units) - penalty


def ways(offer):
    """Every (version, phrases) that the rules allow for one sentence."""

    def leaves(unit):
        return [leaf for c in children(offer.units, unit) for leaf in leaves(c)] or [unit]

    every = {leaf for unit in offer.units for leaf in leaves(unit)}
    for size in range(len(offer.units) + 1):
        for units in itertools.combinations(offer.units, size):
            printed = [leaf for unit in units for leaf in leaves(unit)]
            if len(printed) == len(set(printed)) and {u.kind for u in units} == {"NP", "VP"}:
                yield from ((v, units) for v in offer.versions if v.dropped == every - {*printed})


def allowed(offers, budget, required, conflicts):
    for choice in itertools.product(*([None, *ways(offer)] for offer in offers)):
        taken = {i: way for i, way in enumerate(choice) if way}
        if (
            taken
            and taken.keys() >= set(required)
            and sum(version.words for version, _ in taken.values()) <= budget
            and not any(a in taken and b in taken for a, b in conflicts)
        ):
            units = tuple(unit for _, units in taken.values() for unit in units)
            yield {i: version for i, (version, _) in taken.items()}, units


@given(problems())
def test_the_ilp_finds_what_brute_force_finds(problem):
    offers, budget, required, conflicts = problem
    selection, in_time = choose(offers, budget, 60, required, conflicts)
    options = list(allowed(*problem))
    assert in_time
    assert (selection.versions, selection.units) in options
    best = max(equation_16(units) for _, units in options)
    assert equation_16(selection.units) == pytest.approx(best, abs=1e-4)


@given(problems())
def test_with_no_time_at_all_the_selection_is_still_allowed(problem):
    offers, budget, required, conflicts = problem
    selection, _ = choose(offers, budget, 1e-9, required, conflicts)
    options = [(versions, set(units)) for versions, units in allowed(*problem)]
    assert (selection.versions, set(selection.units)) in options


@pytest.mark.parametrize("pins", [0, MOST_SENTENCES + 2])
def test_only_pins_go_beyond_ten_sentences(pins):
    offers = [
        Offer(i, (Unit("NP", 1, frozenset()), Unit("VP", 1, frozenset())), (Version(1),))
        for i in range(15)
    ]
    selection, _ = choose(offers, 100, 60, range(pins))
    assert len(selection.versions) == max(pins, MOST_SENTENCES)


@pytest.fixture(scope="module")
def haiti():
    return casum.summarize(HAITI, selection="phrases", words=80, solver_seconds=600)


def test_a_real_topic_fills_its_budget_with_long_sentences(haiti):
    assert 60 <= len(haiti.text.split()) <= 80
    assert all(haiti.topic.lengths[chosen.sentence] >= 10 for chosen in haiti.summary)
    assert OUT_OF_TIME not in haiti.notices


def test_a_solver_out_of_time_gives_a_summary_and_says_so(haiti):
    hurried = haiti.revise(words=250, solver_seconds=0.001)
    assert 100 < len(hurried.text.split()) <= 250
    assert OUT_OF_TIME in hurried.notices


def test_pins_and_exclusions_hold(haiti):
    first = haiti.summary[0].sentence
    short = int(haiti.topic.lengths.argmin())
    revised = haiti.revise(pinned=[short], excluded=[first])
    chosen = {sentence.sentence for sentence in revised.summary}
    assert short in chosen
    assert first not in chosen
    assert len(revised.text.split()) <= 80


def summarise(*texts, **options):
    documents = [casum.Document(f"{i}.txt", text) for i, text in enumerate(texts)]
    return casum.summarize(documents, selection="phrases", **options)


BUDGET = "Rome's council approved the budget and reopened the old public library in the centre."
VOTE = "Rome's council reopened the old public library in the centre."


def test_a_repeated_phrase_is_left_out_whatever_epsilon_is_and_can_be_restored():
    shown = casum.Place("0.txt", (BUDGET.index(" and") + 1, len(BUDGET) - 1))
    result = summarise(BUDGET, VOTE, epsilon=0, pinned=[0, 1], cuts=[shown])
    [shortened] = [sentence for sentence in result.summary if sentence.removed]
    assert shortened.text == "Rome's council approved the budget."
    [removal] = shortened.removed
    assert removal.reason == "verb phrase not selected"
    assert approve(parse_sentences([BUDGET])[0], removal.span, "any")
    restored = result.revise(restored=[casum.Place("0.txt", removal.span)])
    assert BUDGET in restored.text.splitlines()


def test_a_phrase_that_the_guards_protect_stays():
    hedged = (
        "Rome's council may approve the budget and reopen the old public library in the centre."
    )
    assert hedged in summarise(hedged, VOTE, epsilon=0, pinned=[0, 1]).text.splitlines()


def test_coarse_compression_follows_epsilon():
    text = "Anna Berg, a former teacher, opened the new bridge with a short speech."
    assert summarise(text, epsilon=0).text == text
    [sentence] = summarise(text, epsilon=1).summary
    assert sentence.text == "Anna Berg opened the new bridge with a short speech."
    assert [text[slice(*removal.span)] for removal in sentence.removed] == [", a former teacher,"]


def test_short_sentences_and_pronoun_subjects_wait_until_nothing_else_is_left():
    short = "Floods closed Venice's schools."
    pronoun = "Divers searched the harbour all night, and they found two boats near the wall."
    assert summarise(VOTE, short, pronoun, epsilon=0).text == VOTE
    assert summarise(short).text == short
