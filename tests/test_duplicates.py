"""Copies count once, corrections survive, and the order of the input doesn't matter."""

from hypothesis import given
from hypothesis import strategies as st
from stages import split

from casum.document import Document

QUOTATION = '"We have never seen water rise so fast. Nobody was warned at all," the mayor said.'
WIRE = [
    "A flood left 12 dead in the lower town of Halvern on Monday.",
    "The river Askel burst its banks after three days of steady rain.",
    "Volunteers with small boats brought eighty people to the school.",
    "The pumps at Mill Lane failed shortly after four in the morning.",
]


def story(name, sentences=WIRE, date=None):
    return Document(name, " ".join(sentences), date=date)


def said(documents):
    kept, sentences, skipped = split(documents)
    found = [
        (
            kept[each.document].name,
            each.position,
            each.source,
            kept[each.document].text[slice(*each.span)],
        )
        for each in sentences
    ]
    return found, [str(each) for each in skipped]


def test_a_copy_in_other_dress_is_dropped():
    straight = story("a.txt", [*WIRE, QUOTATION])
    curly = QUOTATION.replace('"', "“", 1).replace('"', "”")
    dressed = Document("b.txt", "Flood Hits Town\n\n" + "\r\n\r\n".join([*WIRE, curly]))
    found, skipped = said([dressed, straight])
    assert {name for name, *_ in found} == {"a.txt"}
    assert skipped == ["Skipped b.txt: a copy of a.txt"]


def test_a_reprint_without_the_agencys_dateline_is_a_copy():
    wired = story("a", [f"HALVERN (Reuters) - {WIRE[0]}", *WIRE[1:]])
    assert said([wired, story("b")])[1] == ["Skipped b: a copy of a"]


def test_a_shortened_reprint_is_a_copy():
    assert said([story("a"), story("b", WIRE[:2])])[1] == ["Skipped b: a copy of a"]


def test_a_correction_is_kept_under_the_same_source_and_only_once():
    corrected = [WIRE[1], WIRE[0].replace("12", "90"), *WIRE[2:]]
    found, skipped = said([story("a"), story("b", corrected), story("c", corrected)])
    assert found[4:] == [("b", 1, 0, corrected[1])]
    assert "near-copy of a" in skipped[0]
    assert skipped[1] == "Skipped c: a copy of b"


def test_a_changed_sign_is_a_difference():
    cold, mild = ([*WIRE, f"The night's low was {degrees} C."] for degrees in ("-5", "5"))
    assert said([story("a", cold), story("b", mild)])[0][-1] == ("b", 4, 0, mild[-1])


def test_a_lightly_edited_reprint_shares_its_source():
    edited = [each.replace(".", ", police say.") for each in WIRE]
    found, _ = said([story("a"), story("b", edited)])
    assert [source for _, _, source, _ in found] == [0] * 8


def test_reports_that_share_a_quotation_are_independent():
    found, skipped = said([story("a", [WIRE[0], QUOTATION]), story("b", [WIRE[1], QUOTATION])])
    assert [source for _, _, source, _ in found] == [0, 0, 0, 1, 1, 1]
    assert not skipped


def test_short_reviews_with_stock_phrases_are_independent():
    reviews = [
        story(str(number), ["Great product.", f"The {part} is sturdy.", "Would buy again."])
        for number, part in enumerate(["lid", "handle", "cable", "base", "spout"])
    ]
    found, skipped = said(reviews)
    assert len(found) == 15 and not skipped
    assert {source for _, _, source, _ in found} == set(range(5))


DOCUMENTS = [
    story("late", WIRE, "2020-05-02"),
    story("row 10", ["The ferry is late."]),
    story("row 2", ["The bus is early."]),
    story("wire", WIRE, "2020-05-01"),
]


@given(st.permutations(DOCUMENTS))
def test_documents_are_ordered_by_date_then_name(documents):
    assert [each.name for each in split(documents)[0]] == ["wire", "row 2", "row 10"]
    assert split(documents) == split(DOCUMENTS)
