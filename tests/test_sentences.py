"""Body sentences: where they end, what is not one, and which are inside quotations."""

import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st
from stages import split

from casum import limits
from casum.document import Document
from casum.errors import InputError
from casum.languages.quotations import quoted_spans
from casum.reading.sources import read

STORY = [
    "The ferry to Ostrey was cancelled on Monday after its ramp jammed in the morning.",
    "Engineers from Port Ellery expect to finish the repair by the end of the week.",
    "Islanders were offered seats on a fishing boat run by Anselm Pike and his sons.",
]
PROSE = " ".join(STORY)
FAR = "\n\nIt is old." * 4 + "\n\n"


def sentences_of(text):
    return split([Document("a", text)])[1]


def body(text):
    return [" ".join(text[slice(*each.span)].split()) for each in sentences_of(text)]


@pytest.mark.parametrize(
    "marked",
    [
        "Prof. Ada Voss and Lt. Col. Ivo Hale met Sen. Quill at Ft. Askel.|They left at noon.",
        "She has a Ph.D. in geology from St. Olave's.|Her brother has a B.A. too.",
        "The meeting ends at 5 p.m.|Tickets cost $4.50 each.",
        "Polls close at 8 p.m. Tuesday in the north.|Counting starts at 9 p.m. Halvern time.",
        "The alarm rang at 3:20 p.m. Sept. 8 and again at night.",
        "At 9 a.m. Mr. Pike opened the gate.|Nobody came.",
        "They sell nails, screws, hinges etc. at the back.|We bought glue, tape, etc.|Prices rose.",
        "Voss et al. (2019) found no link.|See Fig. 3 and vol. 2, ch. 4 for the data.",
        "It was settled in Hale v. Brindle last year.|Tillow vs. Wexcombe is on Friday.",
        "He lives on Mill Rd. near the weir.|She lives on Olave St.|The houses are alike.",
        "Brindle Inc. Chief Executive Lena Marsk resigned.|She had founded Quill & Co.|It failed.",
        "The shop was bought by Hale Ltd.|Customers noticed no change.",
        "The plan was put to the U.N. Security Council.|The U.S. Marines stayed away.",
        "Most of the crop is sold in the U.K.|Growers there want a tariff.",
        "The answer was no.|Five members left.|Bus No. 12 took them home.",
        "He took vitamin C.|It did not help.|John F. Kell and J. A. Marsh agreed.",
        "The rate fell to 3.5.|That was the lowest since 1990.|2024 was worse.",
        "The pipe is approx. 4 ft. long and weighs 12 lbs. in all.|It fits.",
        "We put up a 6 ft. Christmas tree in the hall.|It fell over.",
        "The firm is based in Marrowby, Vt., and Tillow, Calif.|It has 40 staff.",
        "I waited... and waited.|Nothing came...|Then the bell rang.",
        "He said the plan was . . . unwise.|Few agreed.",
        '"Who pays?" Mr. Pike asked.|"Not us!"|The room fell silent.',
        '"Is it safe?"|Pike said that he did not know.',
        "It cost (a record!) £9m to build.|(It reopens in May.)|Cars must wait.",
        "Yahoo! Finance listed the shares.|Really?!|Nobody knew.",
        "The board chose Plan B.|Workers were told.|He fought in World War I.|Letters survive.",
        "She joined the group J. Cole leads and the class B. Hale teaches.",
        "great boots.|they kept me dry all week.|would buy again!|laces are poor though",
        "Write to a.pike@example.org or see www.example.org/Faq.Html for help.|Replies are slow.",
        "The app uses Node.js and ASP.Net on the server.|It runs on an iPad.|iPhones work too.",
        "``We lost everything,'' he said.|``It is over.''|The mill closed.",
        "DR. PIKE MET GOV. MARSK AT 9 A.M. ON FRIDAY.|U.S. AND CANADIAN CREWS ARE ON THE WAY.",
        "I love it! 😀|Would buy again.",
        "By Monday the river had fallen.|By Friday, Halvern was dry.",
        "March 5, 2024 was the wettest day on record.|The drains coped.",
        "The cheque was sent c/o Mr. B. Hale, Esq. on Jan. 3.|He banked it.",
        "Messrs. Hale and Voss, Rev. Dr. Quill and Rt. Hon. Lena Marsk attended.",
        "The wall dates from c. 1450 and was rebuilt in 300 B.C. style.|It leans.",
    ],
)
def test_sentences_end_in_the_right_places(marked):
    assert body(marked.replace("|", " ")) == marked.split("|")


def test_note_marks_and_credits_between_sentences_belong_to_neither():
    text = "It opened in 1931.[4] It stands.[5][6] Fish pass.[citation needed] Boats do not."
    assert body(text) == ["It opened in 1931.", "It stands.", "Fish pass.", "Boats do not."]
    assert body(f"{STORY[0]} (Photo: Ada Voss) {STORY[1]}") == STORY[:2]


@pytest.mark.parametrize("width", range(40, 90, 7))
def test_a_heading_between_wrapped_lines_is_not_body(width):
    wrapped = textwrap.fill(PROSE, width)
    assert body(f"{wrapped}\nCounting the cost\n{wrapped}") == STORY * 2


def test_the_last_item_of_a_numbered_list_is_no_heading():
    items = ["Order a new ramp", "Hire a second boat"]
    text = f"{PROSE}\n\n1. {items[0]}\n2. {items[1]}\n\n{PROSE}"
    assert body(text) == [*STORY, *items, *STORY]


def test_a_title_at_the_end_of_a_line_ends_nothing():
    assert body("The mill shut on Friday, Gov.\nLena Marsk said.") == [
        "The mill shut on Friday, Gov. Lena Marsk said."
    ]


def test_missing_spaces_do_not_hide_an_end():
    text = 'It broke in a week.I sent it back.Dr.Pike said "no refund."Sold in the U.S.The end!Wow.'
    assert body(text) == [
        "It broke in a week.",
        "I sent it back.",
        'Dr.Pike said "no refund."',
        "Sold in the U.S.",
        "The end!",
        "Wow.",
    ]


@pytest.mark.parametrize("width", [28, 35, 42, 50, 57, 64, 72, 80, 100, 120])
@pytest.mark.parametrize("case", [str, str.upper])
@pytest.mark.parametrize("gap", ["\n\n", "\n    ", "\r\n\r\n"])
def test_hard_wraps_change_nothing(width, case, gap):
    wanted = [case(each) for each in [*STORY, "Dr. Voss told The Ostrey Echo - a weekly - so."] * 2]
    paragraphs = [" ".join(wanted[:3]), " ".join(wanted[3:])]
    line_end = "\r\n" if "\r" in gap else "\n"
    assert body(gap.join(line_end.join(textwrap.wrap(p, width)) for p in paragraphs)) == wanted


@pytest.mark.parametrize(
    ("head", "title", "date"),
    [
        ("Ferry stuck in port\n\n", "Ferry stuck in port", None),
        ("FERRY STUCK IN PORT\n===================\n", "FERRY STUCK IN PORT", None),
        ("Will the Ferry Ever Sail?\n\n", "Will the Ferry Ever Sail?", None),
        ("Ferry stuck\n\nTuesday, January 18, 2005", "Ferry stuck", "2005-01-18"),
        ("Ferry stuck\n\nTuesday, January 18, 2005 ", "Ferry stuck", "2005-01-18"),
        ("Ferry sold to the U.S.\nJan. 3, 2020\n", "Ferry sold to the U.S.", "2020-01-03"),
        ("3rd March 2021\nFerry stuck in port\n\n", "Ferry stuck in port", "2021-03-03"),
        ("Ferry stuck\nBy Ada van Voss | 25/12/2019\n", "Ferry stuck", "2019-12-25"),
        ("Ferry stuck\nBy Ada Voss, staff writer.\n", "Ferry stuck", None),
        (
            "Ferry stuck\nAda Voss\nUpdated 9 May 2020\nPublished 2020-05-07\n",
            "Ferry stuck",
            "2020-05-07",
        ),
        ("Ferry stuck\nPosted on Monday, 4 May 2020 at 9:15 a.m.\n\n", "Ferry stuck", "2020-05-04"),
        ("From: Ada Voss\nDate: Tue, 5 Mar 2024 09:12\nSubject: Ferry\n\n", "Ferry", "2024-03-05"),
        ("Remembering the storm of 9 May 1990\n\n", "Remembering the storm of 9 May 1990", None),
        (
            "Ferry stuck\nRamp is to blame\nAda Voss\nOstrey, 4 May 2020\n",
            "Ferry stuck",
            "2020-05-04",
        ),
        (
            "The ferry is stuck in port once again\n\n",
            "The ferry is stuck in port once again",
            None,
        ),
        ("Ferry stuck\n01/02/2024\n\n", "Ferry stuck", None),
    ],
)
@pytest.mark.parametrize("prose", [PROSE, textwrap.fill(PROSE, 72)], ids=["flowing", "wrapped"])
def test_the_head_is_not_body(head, title, date, prose):
    (document,) = read([Document("a", head + prose)]).documents
    assert (document.title, document.date) == (title, date)
    assert body(document.text) == STORY


@pytest.mark.parametrize("width", [45, 60, 500])
def test_a_dateline_stays_in_its_sentence_and_gives_the_date(width):
    first = "PORT ELLERY, March 5, 2024 (Echo) - The Ostrey Harbour Board has shut the ferry ramp."
    text = textwrap.fill(f"{first} {PROSE}", width)
    assert body(text) == [first, *STORY]
    assert read([Document("a", text)]).documents[0].date == "2024-03-05"


@pytest.mark.parametrize(
    "mark", ["* ", "1. ", "2) ", "(a) ", "iv. ", "– ", "•", "\uf0b7\t", "- [x] ", "• [ ] "]
)
def test_list_marks_are_dropped(mark):
    text = f"{PROSE}\n\nNext steps:\n{mark}Order a new ramp by June\n{mark}Hire a second boat."
    assert body(text) == [*STORY, "Order a new ramp by June", "Hire a second boat."]


@pytest.mark.parametrize(
    "furniture",
    [
        "What happens next",
        "2. The Cost of Delay",
        "2. Effects on the island",
        "Story continues below this ad.",
        "Correction: An earlier version of this article misspelled a name.",
        "We and our 214 partners store and access information on your device.",
        "Ada Voss is a transport reporter for the Echo. Follow her for more.",
        "[1] A. Voss and I. Hale. Ramps in winter. Ostrey Press, 1999.",
        "Voss, A., & Hale, I. J. (2019). Ramps in winter. Harbour Review, 12(3), 1-9.",
        "## Repairs",
        "* * *",
        "Advertisement",
        "Read more: Otters are back at the weir.",
        "RELATED: Why the bogs are drying out.",
        "The ramp at low tide on Monday. (Photo: Ada Voss)",
        "Passengers wait on the quay. Ada Voss/Getty Images",
        "FILE - The ferry leaves port in 2019.",
        "In this June 3, 2019 file photo, the ferry leaves port.",
        "Figure 2: Sailings by month.",
        "Sign up for our morning newsletter.",
        "Subscribe now to keep reading. It is free.",
        "Follow Ada Voss on Twitter at @adavoss.",
        "You can also follow us on social media.",
        "- Ramp to blame -",
        "Choose one: " + "Upper Tillow Port Ellery " * 80,
        "Click here to see the timetable.",
        "Share this article on Facebook.",
        "We use cookies to measure our audience.",
        "© 2024 Ostrey Echo. All rights reserved.",
        "Ivo Hale in Tillow contributed to this report.",
        "(Reporting by Ada Voss; editing by Ivo Hale)",
        "This article was first published in the Tillow Times.",
        "Boats are back! - Ostrey Port (@ostreyport) May 4, 2020",
        "Route      Monday    Tuesday\nOstrey     12        14",
        "https://example.org/ferry",
    ],
)
def test_furniture_is_not_body(furniture):
    assert body(f"{STORY[0]}\n\n{furniture}\n\n{STORY[1]} {STORY[2]}") == STORY


@pytest.mark.parametrize(
    "sentence",
    [
        "Sign up was quick and the app works well.",
        "Follow the instructions and it takes ten minutes.",
        "Share prices fell on Monday.",
        "Verify that you have a backup of the timetable.",
        "Update your browser before Friday.",
        "This crawl was run on the beach, and the crawl data show the turtles are back.",
        "Copyright law was changed in 2019.",
        "Photos of the ramp were shown to the board.",
        "Related charges were dropped.",
        "Advertisement revenue doubled.",
        "Bad weather contributed to this delay.",
        'The scam said "click here to claim a prize" in red.',
        "The top can be reached by a path on the north side.",
        "I would like to receive updates by post.",
        "An error occurred.",
        "Ada Voss is a former reporter who lives on the island.",
        "Become a member and the ferry is free.",
        "We and our partners use the ferry daily.",
        "The U.S. (2019) and Canada (2020) both banned such ramps.",
        "[12] Mr. Pike bought the boat in 2004.",
        "On March 5, 2024, Hale Resigned.",
        "The board will meet again when the report on the ramp is ready",
        "Table 4 was free, so we sat there.",
        "Watch out for the step here.",
        "10:30 Services were suspended.",
        "The ramp was built by Brindle (Ostrey/Tillow) in 1990.",
        "The result was a blow for the board, said Pike (AP).",
    ],
)
def test_sentences_that_resemble_furniture_are_kept(sentence):
    assert body(f"{STORY[0]}\n\n{sentence}\n\n{STORY[1]}") == [STORY[0], sentence, STORY[1]]


@pytest.mark.parametrize(
    "text",
    [
        "sales are down\nthe roof leaks\nIs the bar open?\nwe need ushers",
        "Great Boots",
        "works fine",
        "Love them.\nWould not change a thing",
        "Too small!\nSent back",
    ],
)
def test_notes_and_short_reviews_lose_nothing(text):
    assert body(text) == text.split("\n")


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ('He spoke. "It is shut. It is old. It will go," he said. We left.', "-qqq-"),
        ('"It is shut," he said. "It will go." We left.', "---"),
        ("He said: “It is shut. It is old.” We left.", "qq-"),
        ("He said: «It is shut. It is old.» We left.", "qq-"),
        ("``It is shut. It is old,'' he said. We left.", "qq-"),
        ("‘It’s shut. The boys’ boat is old. It will go,’ he said. We left.", "qqq-"),
        ("'It's shut. It is old,' he said. We left in the '90s. The boys' boat sank.", "qq--"),
        ('"It is shut.\n\n"It is old.\n\n"It will go."\n\nWe left.', "qqq-"),
        ('"It is shut.\n\nIt is old.\n\nIt will go."\n\nWe left.', "qqq-"),
        ('The 12" pipe burst. We left. The 6" pipe held.', "---"),
        ('"The 12" pipe burst. It is old," he said. We left.', "qq-"),
        ('He called it "old. We left. It rained.', "q--"),
        ('He called it "old.\n\nWe left. It rained.\n\nShe said "no" to us. We sat.', "q----"),
        ('It is old." We left. "Go," he said.', "---"),
        # Long quotations, and stray marks that must not pass for them
        (f'We met.\n\n"It is shut.{FAR}It will go," he said.\n\nWe left.', "-qqqqqq-"),
        (f'He said "it is shut.{FAR}It will go", the mayor said.\n\nWe left.', "qqqqqq-"),
        (f"He said “it is shut.{FAR}It will go”.\n\nWe left.", "qqqqqq-"),
        (f'He said: "It is shut.{FAR}It will go."\n\nWe left.', "qqqqqq-"),
        (f"‘It is shut.{FAR}It will go,’ he said.\n\nWe left.", "qqqqqq-"),
        (f'"It is shut.\n\nIts "new" gate fell.{FAR}It will go," he said. We left.', "qqqqqqq-"),
        (f'"It is shut.{FAR}"Go," he said.', "q-----"),
        (f'"It is shut.{FAR}The 12" pipe burst.', "q-----"),
        (f'He called it "old.{FAR}It fell."', "q-----"),
        (f'"It is shut," he said.{FAR}It fell."', "------"),
        # Block quotations
        ("We met.\n\n> It is shut. It is old.\n>\n> • It will go.\n\nWe left.", "-qqq-"),
        ("We met.\n> 500 fish died.\nWe left.", "-q-"),
        ("> It is shut. It is old.\n\n> It will go.", "---"),
        ("> It is shut.\n\n> > It is old.", "-q"),
        ("On 7 June 2021, Ada Voss wrote:\n\n> It is shut. It is old.", "q--"),
        ("The mayor wrote:\n\n> It is shut. It is old.", "qq"),
        # Lead-ins
        (
            "It fell. A statement from the group read:\n\nIt is shut. It is old.\n\nIt rained.",
            "-qqq-",
        ),
        ("It fell.\n\nShe wrote:\n\nIt is shut.\n\nIt rained.", "-q-"),
        ("She wrote:\n\nIt is shut. It is old.\n\nIt rained.", "qq-"),
        ("It fell. She wrote on Facebook: It is shut. It is old.\n\nIt rained.", "-qq-"),
        ("It fell. She told the council:\n- It is shut.\n- It is old.\n\nIt rained.", "-qqq-"),
        ("It fell. The mayor then said:\n\nIt is shut.\n\nWe are sorry.\n\nIt rained.", "-qqq-"),
        ("It fell. Here is the full statement:\n\nIt is shut.\n\nIt is old.", "-qqq"),
        ('It fell. She said: "It is shut." It rained.', "---"),
        ("It fell. She issued this statement: It is shut. It is old.", "-qq"),
        ("It fell. There are two false claims: It is shut. It is old.", "---"),
        ("It fell. That said: It is shut. It rained.", "---"),
        ("It fell. She said so. The cause is plain: It is old. It rained.", "----"),
        ("It fell. She said it opens at 9:30 on Monday. It rained.", "---"),
        ("It fell. The work has two more parts to it:\n\nIt is shut.", "---"),
    ],
)
def test_quotations_are_followed(text, wanted):
    assert "".join("q" if each.quoted else "-" for each in sentences_of(text)) == wanted


REVIEWS = [
    "The room was very clean .",
    " we could hear the lift all night .",
    "Great location would stay again",
    'Our "sea view was a car park . I was not amused .',
    "Breakfast is good value .",
    "The staff were really kind .",
]


def test_each_line_of_a_lone_file_of_remarks_is_a_source():
    sentences = sentences_of("\n".join(REVIEWS))
    assert [each.source for each in sentences] == [0, 1, 2, 3, 3, 4, 5]
    assert not any(each.quoted for each in sentences[4:])


def test_an_article_with_a_paragraph_a_line_is_one_source():
    sentences = sentences_of("\n".join([*STORY, '"We are sorry," Pike said.', *STORY]))
    assert {each.source for each in sentences} == {0}
    assert [(each.position, each.paragraph) for each in sentences] == [(n, n) for n in range(7)]


def test_a_document_without_a_body_is_dropped_or_refused():
    junk = Document("junk.txt", "Sign up for our newsletter.")
    kept, _, (skipped,) = split([junk, Document("a", PROSE)])
    assert (len(kept), skipped.name) == (1, "junk.txt")
    with pytest.raises(InputError, match=r"junk\.txt: it has no sentences"):
        split([junk])


def test_too_many_sentences_are_refused(monkeypatch):
    monkeypatch.setattr(limits, "SENTENCES", 2)
    with pytest.raises(InputError, match=r"big\.txt.*limit of 2 sentences"):
        split([Document("big.txt", PROSE)])


@pytest.mark.parametrize("unit", ["word ", "x", "a.", "a. ", '"a ', "(a", "a, ", "a-\n", "aa\t"])
def test_an_endless_line_is_cut_into_pieces(unit):
    spans = [each.span for each in sentences_of("It goes on " + unit * 30_000)]
    assert max(end - start for start, end in spans) <= limits.SENTENCE_CHARACTERS


PIECES = [*".?!…\"'“”‘’«»()[]-•*:,\n\r\t \x0c\x85\u2028\ufeff", "\n\n", "Dr", "The", "cat", "U.S."]


@given(st.lists(st.sampled_from([*PIECES, "5 May 2020", "By Al", "1."]) | st.text(max_size=5)))
def test_any_text_gives_ordered_trimmed_spans_or_a_refusal(pieces):
    text = "".join(pieces)
    try:
        (document,), sentences, _ = split(read([Document("a", text)]).documents)
    except InputError as refusal:
        assert str(refusal).startswith("a: ")
        return
    assert document.text == text
    edges = [edge for each in sentences for edge in each.span]
    assert edges == sorted(edges) and edges[-1] <= len(text)
    for each in sentences:
        assert text[slice(*each.span)] == text[slice(*each.span)].strip() != ""


@pytest.mark.parametrize(
    "marked",
    [
        'He called it ⟦"old"⟧ and left.',
        '⟦It is old,"⟧ he said.',
        'He said ⟦"it is old.⟧',
        "He said ⟦‘it is old.⟧",
        "⟦It is old,’⟧ he said.",
        "He said ⟦'the boys' boat sank'⟧ and left.",
        "He asked ⟦'is it old?'⟧ and left.",
        '⟦It is old " and it will go.⟧',
        "The boys' boat is an '05 model, 'cause it's cheap.",
    ],
)
def test_a_lone_sentence_is_quoted_wherever_it_may_be(marked):
    text = marked.replace("⟦", "").replace("⟧", "")
    covered = {at for span in quoted_spans(text) for at in range(*span)}
    assert covered == set(range(marked.find("⟦"), marked.find("⟧") - 1))
