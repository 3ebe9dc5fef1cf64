import json
import random
import re
from itertools import combinations
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import casum
from casum.languages.english.compression.cuts import (
    approve,
    compatible,
    parse_sentences,
    safe_cuts,
    wordings,
)
from casum.languages.english.compression.datelines import dateline
from casum.languages.english.parse import parse
from casum.languages.wording import Cut, reword

FILES = ("compression.jsonl", "compression_more.jsonl", "compression_point.jsonl")
CASES = {
    name: list(map(json.loads, (Path(__file__).parent / "cases" / name).read_bytes().splitlines()))
    for name in FILES
}


def cases_with(key):
    """A case marked `known_failure` must fail, so that the mark goes when the fault does."""
    known = pytest.mark.xfail(strict=True, raises=AssertionError, reason="a known failure")
    return [
        pytest.param(case, id=case["kind"], marks=[known] if case.get("known_failure") else [])
        for cases in CASES.values()
        for case in cases
        if key in case
    ]


@pytest.fixture(scope="module")
def docs():
    sentences = [case["sentence"] for cases in CASES.values() for case in cases]
    return dict(zip(sentences, parse_sentences(sentences), strict=True))


def parsed(sentence):
    return parse_sentences([sentence])[0]


def texts(sentence):
    return [wording.text for wording in wordings(parsed(sentence))]


def holds(text, phrase):
    return re.search(rf"(?<!\w){re.escape(phrase)}(?!\w)", text, re.IGNORECASE) is not None


def span_of(sentence, phrase):
    return sentence.index(phrase), sentence.index(phrase) + len(phrase)


def assert_traceable(sentence, wording):
    spans = sorted([*wording.kept, *(cut.span for cut in wording.cuts)])
    assert "".join(sentence[a:b] for a, b in spans) == sentence
    pieces = [sentence[a:b] for a, b in wording.kept]
    assert re.sub(r"\W", "", wording.text).lower() == re.sub(r"\W", "", "".join(pieces)).lower()
    assert len(wording.text.split()) <= sum(len(piece.split()) for piece in pieces)


@pytest.mark.parametrize("case", cases_with("if"))
def test_no_set_of_cuts_changes_the_meaning(docs, case):
    sentence, doc = case["sentence"], docs[case["sentence"]]
    assert holds(sentence, case["if"])
    cuts = [cut for cut in safe_cuts(doc) if not cut.holds_quantity]
    subsets = [chosen for n in range(len(cuts) + 1) for chosen in combinations(cuts, n)]
    for text in (reword(sentence, chosen).text for chosen in subsets if compatible(doc, chosen)):
        if holds(text, case["if"]):
            assert all(holds(text, phrase) for phrase in case["then"]), text


@pytest.mark.parametrize("case", cases_with("without"))
def test_the_wanted_cut_is_offered(docs, case):
    assert any(
        not holds(wording.text, case["without"])
        and all(holds(wording.text, phrase) for phrase in case["with"])
        for wording in wordings(docs[case["sentence"]])
        if not any(cut.holds_quantity for cut in wording.cuts)
    )


def test_every_wording_is_traceable_and_stays_sound_when_a_cut_is_restored(docs):
    for sentence, doc in docs.items():
        assert doc.text == sentence
        whole, *shorter = wordings(doc)
        assert whole.cuts == ()
        for wording in shorter:
            assert_traceable(sentence, wording)
            assert not re.search(r"[,;] ?[,.;]| [,.]|^[\W_]*[a-z]", wording.text), wording.text
            for rest in combinations(wording.cuts, len(wording.cuts) - 1):
                assert compatible(doc, rest)


@pytest.mark.parametrize(
    ("sentence", "shorter"),
    [
        ("Petra Quill, a retired teacher, won the seat.", "Petra Quill won the seat."),
        ("The ferry company, however, raised its fares.", "The ferry company raised its fares."),
        ("In May, however, the firm raised its fares.", "In May, the firm raised its fares."),
        ("The pier—a magnet for anglers—reopened in May.", "The pier reopened in May."),
        ("She moved to the U.S., where her aunt was born.", "She moved to the U.S."),
        ("The prize went to Ada Wren, a director of Verrow Inc.", "The prize went to Ada Wren."),
        ("But iPhone sales rose in May.", "iPhone sales rose in May."),
        (
            "When the mayor met Osric Hale, a baker from Saltgate, the crowd cheered.",
            "When the mayor met Osric Hale, the crowd cheered.",
        ),
        (
            "The fire, a brigade spokeswoman said, destroyed two warehouses.",
            "The fire destroyed two warehouses.",
        ),
    ],
)
def test_the_seam_is_mended(sentence, shorter):
    assert texts(sentence) == [sentence, shorter]


def test_a_description_within_a_description_leaves_the_outer_comma():
    sentence = "Ivo Lenz, a surgeon at Calder General, a teaching hospital, won the prize."
    assert "Ivo Lenz, a surgeon at Calder General won the prize." not in texts(sentence)


@pytest.mark.parametrize(
    ("sentence", "cut", "reason", "routine", "needs_second_source"),
    [
        ("TILLOW: Firefighters rescued a horse.", "TILLOW: ", "dateline", True, False),
        ("Meanwhile, the price of bread rose.", "Meanwhile,", "linking word", True, False),
        ("The mill (pictured above) grinds flour.", "(pictured above)", "pointer", True, False),
        ("The senate passed the bill yesterday.", "yesterday", "relative date", True, False),
        ("The senate passed the bill on Friday.", "on Friday", "weekday", False, False),
        ("A ferry sank off Calder, police said.", ", police said", "attribution", False, True),
    ],
)
def test_a_cut_carries_its_reason(sentence, cut, reason, routine, needs_second_source):
    assert safe_cuts(parsed(sentence)) == (
        Cut(span_of(sentence, cut), reason, routine, needs_second_source),
    )


def test_routine_cuts_are_in_every_shorter_wording_even_within_a_longer_cut():
    assert texts("But two walkers were rescued from the cliffs, police said yesterday.")[1:] == [
        "Two walkers were rescued from the cliffs, police said.",
        "Two walkers were rescued from the cliffs.",
    ]


def test_only_the_three_longest_cuts_are_combined():
    doc = parsed(
        "Joss Ardley, 58, sailed 12 miles (19 km) with Edda Voss, a retired nurse, to Port "
        "Ellery, which overlooks the estuary."
    )
    offered = {cut for wording in wordings(doc) for cut in wording.cuts}
    assert set(safe_cuts(doc)) - offered == {Cut(span_of(doc.text, ", 58,"), "age")}


def test_a_dateline_is_hidden_from_the_parser():
    doc = parsed("ASKEL FALLS, Ore., Jan. 9 (Norwire) -- Verrow Labs opened a factory.")
    assert [token.text for token in doc if token.dep_ == "nsubj"] == ["Labs"]
    assert len(list(doc.sents)) == 1


@pytest.mark.parametrize(
    "sentence",
    [
        "BATTERY LIFE - It lasts all day.",
        "Kroll (Labour) — A miner — won the seat.",
        "Verrow (VRW) Chief Ada Wren resigned.",
    ],
)
def test_a_heading_or_subject_is_no_dateline(sentence):
    assert dateline(sentence) is None


def test_a_doubtful_parse_keeps_the_sentence_whole():
    sentence = "Petra Quill, a retired teacher, won the seat. Osric Hale, a baker, lost it."
    assert texts(sentence) == [sentence]


@pytest.mark.parametrize(
    ("sentence", "phrase", "left"),
    [
        ("The storm flooded a street and toppled a tree.", "toppled a tree", "flooded a street."),
        ("The storm flooded a street and toppled a tree.", "flooded a street", "toppled a tree."),
        ("The storm destroyed homes and shops.", "shops", "destroyed homes."),
        ("The storm did not flood a street and topple a tree.", "topple a tree", None),
        ("The storm destroyed forty homes and shops.", "shops", None),
        ("The storm flooded a street and toppled a tree.", "The storm", None),
        ("The storm flooded a street and toppled a tree.", "a street", None),
    ],
)
def test_a_phrase_proposed_from_outside_meets_the_same_guards(sentence, phrase, left):
    cut = approve(parsed(sentence), span_of(sentence, phrase), "phrase")
    assert (cut and reword(sentence, [cut]).text) == (left and f"The storm {left}")
    assert cut is None or cut.reason == "phrase"


def test_both_conjuncts_cannot_go():
    doc = parsed("The storm flooded a street and toppled a tree.")
    cuts = safe_cuts(doc)
    assert [compatible(doc, [cut]) for cut in cuts] == [True, True]
    assert not compatible(doc, cuts)


@pytest.mark.parametrize(
    ("sentence", "tidy"),
    [
        (", and is very , very accurate .", "And is very, very accurate."),
        ("it works ( mostly ) , , and fast !", "It works (mostly), and fast!"),
        ("eBay sells it .", "eBay sells it."),
        ("example.org has it .", "example.org has it."),
        ("He waited . . . and paid .5 per cent.", "He waited . . . and paid .5 per cent."),
    ],
)
def test_tokenised_text_is_tidied(sentence, tidy):
    assert reword(sentence).text == tidy


PIECES = re.findall(
    r"\S+",
    """, , , . ( ) — - " ' `` '' ? : But however police said according to and Quill 58 a the who
    which sank opened , waving yesterday on Monday ferry TILLOW (AP) including after Inc. 9 km""",
)


@given(st.lists(st.sampled_from(PIECES), max_size=14).map(" ".join))
def test_any_string_of_words_gives_traceable_wordings(sentence):
    for wording in wordings(parsed(sentence)):
        assert_traceable(sentence, wording)


def test_a_comma_that_closes_a_relative_clause_stays():
    sentence = "The baker, who runs the shop with his manager, Edda, opened a second branch."
    assert not any("manager opened" in text for text in texts(sentence))
    assert len(texts(sentence)) > 1


@pytest.mark.parametrize(
    "line",
    [
        "London, England — ",
        "Washington (CNN) ",
        "(Harnby Radio) ",
        "WASHINGTON-",
        "Monday, March 4, 2019, 9:05 AM - ",
    ],
)
def test_datelines_in_other_styles(line):
    assert dateline(f"{line}The crowds came out for the race.").span == (0, len(line))


def test_a_subject_inside_a_relative_clause_keeps_no_comma():
    sentence = "The skaters trained with Ivo Lenz, whose wife, Edda Voss, is a world champion."
    assert "The skaters trained with Ivo Lenz, whose wife is a world champion." in texts(sentence)


def test_a_comma_that_closes_a_list_of_examples_stays():
    sentence = "Some tenants, such as Edda Voss, who runs the bakery, have signed the lease."
    assert "Some tenants, such as Edda Voss have signed the lease." not in texts(sentence)


@pytest.mark.parametrize(
    ("rest", "figure"),
    [
        ("A ferry capsized off Marovia", "killing 12 people"),
        ("A bus left the road and rolled into a riverbed", "killing 30 passengers"),
        ("A gunman opened fire", "killing 30"),
        ("A storm hit the coast", "destroying hundreds of homes"),
        ("Nine people were injured", "including two children"),
    ],
)
def test_a_trailing_figure_is_marked_and_offered_only_to_the_selection(rest, figure):
    sentence = f"{rest}, {figure}."
    [wording] = [w for w in wordings(parsed(sentence)) if w.text == f"{rest}."]
    assert [cut.holds_quantity for cut in wording.cuts] == [True]
    assert all(figure in text for text in casum.compressions(sentence))
    assert approve(parsed(sentence), span_of(sentence, figure), "phrase") is None


def test_a_sentence_may_end_at_a_comma():
    sentence = (
        "According to a trade source, pumps will soon be sent to Lusaka from Ningbo, port of east "
        "China's Zhejiang Province,"
    )
    assert casum.compressions(sentence)[0] == sentence.rstrip(",")


def test_real_sentences_cut_short_anywhere_give_traceable_wordings_and_phrases():
    paths = sorted(Path(__file__).parents[1].glob("sample_topics/*/docs/*.txt"))
    news = [s for p in paths for s in re.split(r"(?<=[a-z]\.) |\n", p.read_text("utf-8")) if s]
    invented = [case["sentence"] for cases in CASES.values() for case in cases]
    draw, pieces = random.Random(0), []
    for sentence in draw.sample(news, 150) + draw.sample(invented, 250):
        marks = [match.end() for match in re.finditer(r"[^\w\s]|$", sentence)]
        anywhere, at_a_mark = draw.randint(1, len(sentence)), draw.choice(marks)
        pieces += [sentence[:anywhere], sentence[:at_a_mark], sentence[at_a_mark - 1 :]]
    for piece in parse([" ".join(piece.split()) for piece in pieces if piece.strip()], "spacy"):
        approved = [piece.approve(phrase.span, "phrase") for phrase in piece.phrases]
        for wording in (*piece.wordings, *(reword(piece.text, [cut]) for cut in approved if cut)):
            assert_traceable(piece.text, wording)


@pytest.mark.parametrize(
    ("said", "meant"),
    [
        ("Um we need the the form by uh Friday.", "We need the form by Friday."),
        ("We, um, chose a uh rubber case.", "We chose a rubber case."),
        ("I I think we can we can afford the um chip.", "I think we can afford the chip."),
        ("It comes in red, uh, green and blue.", "It comes in red, green and blue."),
        ("That's—that's what we pay f for the chip, um.", "That's what we pay for the chip."),
        ("It is, you know, not cheap to make.", "It is not cheap to make."),
    ],
)
def test_fillers_and_stutters_are_cut(said, meant):
    assert meant in casum.compressions(said)


@pytest.mark.parametrize(
    "sentence",
    [
        "She had had a very very long day in the ER.",
        "Umm Qasr is a port on the Gulf.",
        "If you drop it, it breaks in two.",
        "They log in in the morning.",
        "The pores are 5 um wide.",
        "He said “um we we lost” at the end.",
        "We need a um orange case.",
        "If you know, tell the chair.",
        "They flew to Bora Bora in twenty twenty.",
    ],
)
def test_what_only_looks_like_a_stutter_stays(sentence):
    assert casum.compressions(sentence) == [sentence]
