"""Phrases from gold trees and from dependencies, and a tree's verdict on a cut."""

from itertools import pairwise
from pathlib import Path

import pytest

from benchmarks.phrase_agreement import agreement, read_tree
from casum.languages.english.compression.constituents import agrees, tree_phrases
from casum.languages.english.parse import parse
from casum.languages.wording import Cut

GOLD = (Path(__file__).parent / "cases/gold-trees/trees.txt").read_text("utf-8").splitlines()
# spaCy gives these crossing dependencies.
CROSSING = [
    "The detainees are being held near the capital, Port-au-Prince, and maintain their arrest was "
    "a mistake.",
    "The aircraft was destroyed in Air France Flight 447 when the plane hit and crashed in the "
    "Atlantic Ocean, killing all 228 people on board.",
]


def shown(text, phrases):
    """Each phrase as "NP words", with a dash for each level that it lies under another."""

    def dashes(phrase):
        return dashes(phrase.parent) + "-" if phrase.parent else ""

    return [f"{dashes(p)}{p.kind} {text[slice(*p.span)]}" for p in phrases]


TREES = {
    "a leading phrase is neither": (
        "(S (PP (IN In) (NP (NNP May))) (, ,) (NP (NNS prices)) (VP (VBD rose)) (. .))",
        ["NP prices", "VP rose"],
    ),
    "parallel verb phrases": (
        "(S (NP (NNS Workers)) (VP (VP (VBD closed) (NP (NNS roads))) (CC and)"
        " (VP (VBD took) (NP (NNS photos)))) (. .))",
        ["NP Workers", "VP closed roads and took photos", "-VP closed roads", "-VP took photos"],
    ),
    "not under a modal": (
        "(S (NP (NNS Workers)) (VP (MD may) (VP (VP (VB close) (NP (NNS roads))) (CC and)"
        " (VP (VB open) (NP (NNS shelters))))) (. .))",
        ["NP Workers", "VP may close roads and open shelters"],
    ),
    "not beside an auxiliary": (
        "(S (NP (NNS Roads)) (VP (VBD were) (VP (VBN flooded)) (CC and) (VP (VBN closed))) (. .))",
        ["NP Roads", "VP were flooded and closed"],
    ),
    "an apposition": (
        "(S (NP (NP (DT The) (NN mayor)) (, ,) (NP (DT a) (JJ former) (NN teacher)) (, ,))"
        " (VP (VBD resigned)) (. .))",
        ["NP The mayor, a former teacher", "-NP The mayor", "-NP a former teacher", "VP resigned"],
    ),
    "a modified noun is one phrase": (
        "(S (NP (NP (DT The) (NN mayor)) (PP (IN of) (NP (NNP Rome)))) (VP (VBD resigned)) (. .))",
        ["NP The mayor of Rome", "VP resigned"],
    ),
    "a clause as subject": (
        "(S (S (VP (VBG Closing) (NP (DT the) (NN road))))"
        " (VP (VBD saved) (NP (NNS lives))) (. .))",
        ["NP Closing the road", "VP saved lives"],
    ),
    "joined clauses": (
        "(S (S (NP (NNS Prices)) (VP (VBD rose))) (, ,) (CC but)"
        " (S (NP (NNS wages)) (VP (VBD fell))) (. .))",
        ["NP Prices", "VP rose", "NP wages", "VP fell"],
    ),
    "a subordinate clause is not split": (
        "(S (SBAR (IN If) (S (NP (NNS prices)) (VP (VBP rise)))) (, ,) (NP (NNS wages))"
        " (VP (MD will) (VP (VB fall))) (. .))",
        ["NP wages", "VP will fall"],
    ),
    "reported speech": (
        "(S (S (NP (DT The) (NN dam)) (VP (VBD failed))) (, ,)"
        " (NP (NN police)) (VP (VBD said)) (. .))",
        ["NP The dam", "VP failed", "NP police", "VP said"],
    ),
    "a fragment": ("(NP (JJ Quick) (NN delivery) (. .))", []),
}


@pytest.mark.parametrize(("tree", "expected"), TREES.values(), ids=TREES)
def test_both_parsers_give_the_phrases_of_the_method(tree, expected):
    text, constituent = read_tree(f"(TOP {tree})")
    assert shown(text, tree_phrases(constituent, text)) == expected
    assert shown(text, parse([text], "spacy")[0].phrases) == expected


def test_sub_phrases_stop_two_levels_down():
    noun = "(NP (NN a))"
    for name in "bcd":
        noun = f"(NP {noun} (CC and) (NP (NN {name})))"
    text, tree = read_tree(f"(S {noun} (VP (VBD left)))")
    assert shown(text, tree_phrases(tree, text)) == [
        *("NP a and b and c and d", "-NP a and b and c", "--NP a and b", "--NP c", "-NP d"),
        "VP left",
    ]


def test_phrases_of_real_sentences_nest_in_their_parents_and_follow_them():
    gold = [read_tree(line) for line in GOLD]
    found = [tree_phrases(tree, text) for text, tree in gold]
    found += [parsed.phrases for parsed in parse([*(text for text, _ in gold), *CROSSING], "spacy")]
    for phrases in found:
        top = [phrase.span for phrase in phrases if phrase.parent is None]
        assert all(one[1] <= other[0] for one, other in pairwise(top))
    children = [(phrases, p) for phrases in found for p in phrases if p.parent]
    assert children
    for phrases, child in children:
        assert phrases.index(child.parent) < phrases.index(child)
        assert child.parent.span[0] <= child.span[0] < child.span[1] <= child.parent.span[1]
        assert child.kind == child.parent.kind


def test_dependency_phrases_mostly_agree_with_gold_trees():
    assert agreement(GOLD)[2] > 0.7  # 0.74 on this small sample


@pytest.mark.parametrize(
    ("name", "removed", "stands"),
    [
        ("an apposition", ", a former teacher,", True),
        ("an apposition", "teacher, resigned", False),
        ("parallel verb phrases", " and took photos", True),
        ("parallel verb phrases", "closed roads and ", True),
        ("parallel verb phrases", "roads and took ", False),
        ("reported speech", ", police said", True),
        ("joined clauses", "rose, but wages ", False),
    ],
)
def test_a_tree_agrees_only_with_cuts_along_its_brackets(name, removed, stands):
    text, tree = read_tree(TREES[name][0])
    start = text.index(removed)
    assert agrees(tree, text, Cut((start, start + len(removed)), "any")) is stands
