"""What casum reads wrongly. Each test states the right result, and must fail until it is met."""

import pytest
from stages import split
from test_reading_formats import A, B, C, body, column, opened, pdf

from casum.reading.hyphens import mend_hyphens

pytestmark = pytest.mark.xfail(strict=True, raises=AssertionError, reason="a known weakness")


def between(paragraph):
    return opened("a.txt", f"{A}\n\n{paragraph}\n\n{B} {C}")


@pytest.mark.parametrize(
    "furniture",
    [
        "The ferry has run since 1990. | Ada Voss/AP Ferry stuck The ramp has jammed again.",
        "Have you been affected? Send your story to tips@example.org.",
        "Become a member for just £3 a month.",
        "Hover over the profile pic to unfollow.",
        "Please select a country.",
        "3/12 Otters return to the weir They were last seen in 1990, and have now had young.",
        "Cloudy this evening. Low 24F. Winds light and variable.",
        "Passengers wait on the quay at Ostrey on Monday.",
        "Who will pay for it?",
    ],
)
def test_furniture_captions_and_headings_with_nothing_to_mark_them_are_not_body(furniture):
    assert body(between(furniture)) == [A, B, C]


def test_a_sentence_may_end_in_an_abbreviation_before_a_noun():
    wanted = ["The shop is on Olave St.", "Parking there is free."]
    assert body(opened("a.txt", " ".join(wanted))) == wanted


def test_the_later_paragraphs_of_an_unmarked_statement_are_quoted():
    topic = opened("a.txt", f"The statement read:\n\n{A}\n\n{B}")
    (document,), sentences, _ = split(topic.documents)
    assert B in [document.text[slice(*each.span)] for each in sentences if each.quoted]


def test_a_lone_sign_in_an_old_code_page_is_kept():
    assert body(opened("a.txt", "It cost £40.".encode("cp1252"))) == ["It cost £40."]


def test_a_compound_that_breaks_at_its_own_hyphen_keeps_it():
    assert mend_hyphens("a sugar-\ncoated pill") == "a sugar-coated pill"


def test_words_that_a_pdf_strikes_out_are_not_read():
    struck = pdf(column([A, f"{B}) Tj ET 72 689.5 m 460 689.5 l S BT (", C]))
    assert body(opened("a.pdf", struck)) == [A, C]
