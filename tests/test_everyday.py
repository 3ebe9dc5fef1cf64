"""Short office documents, where a wrong omission changes what the reader believes."""

import pytest

import casum
from casum import Document, InputError

STATUS = (
    "The project is {}. We have spent ${} of the $300,000 budget. There are {} open bugs. "
    "The payment vendor has {} the contract."
)
WEEKS = [
    Document("week 1", STATUS.format("on track", "120,000", 12, "not signed"), date="2024-05-06"),
    Document("week 2", STATUS.format("at risk", "185,000", 31, "signed"), date="2024-05-13"),
]
MEETING = """Priya: Okay, um, let's get started. First item is the pricing change.
Marcus: I propose we raise the Pro plan to $25 a month.
Lena: I don't think so. Churn is already at 6 percent.
Priya: We decided to keep the Pro plan at $20 until September.
Marcus: Fine.
Lena: I'll send the churn report to everyone by Friday.
"""
SURVEY = """rating,comment
1,My laptop arrived two weeks late.
2,Laptop was late and nobody told me why.
1,I waited ten days for my laptop.
5,The trainers were helpful.
5,The trainers were friendly and helpful.
"""
MEMO = """# Remote work

Employees may work from home from April. I want to thank everyone who answered my survey.

We will no longer pay for your internet.

What you need to do:

- Agree your office days with your manager by March 20
- Return unused parking passes
"""


@pytest.fixture
def summarize(tmp_path):
    def of(name, text, **options):
        (tmp_path / name).write_text(text, "utf-8")
        return casum.summarize(tmp_path / name, **options)

    return of


@pytest.mark.parametrize("words", [15, 25, 250])
def test_a_proposal_never_stands_without_the_decision(summarize, words):
    assert "$20" in summarize("meeting.txt", MEETING, words=words).text


def test_weekly_reports_from_one_template_give_the_present_state():
    text = casum.summarize(WEEKS).text
    assert all(new in text for new in ("at risk", "185,000", "31 open", "has signed"))
    assert not any(old in text for old in ("on track", "120,000", "12 open", "not signed"))


def test_a_dropped_not_and_a_new_share_of_one_total_are_news():
    text = casum.summarize(WEEKS, genre="report", since="2024-05-13", by="date").text
    assert "has signed" in text and "185,000" in text


@pytest.mark.parametrize("where", [[], ["rating<=2"]])
def test_low_ratings_are_complaints_however_mildly_worded(summarize, where):
    result = summarize("survey.csv", SURVEY, by="theme", where=where)
    assert (result.sections[0].side, len(result.sections[0].documents)) == ("complaint", 3)


def test_a_column_of_numbers_is_not_compared_with_a_word(summarize):
    with pytest.raises(InputError, match="needs a number"):
        summarize("survey.csv", SURVEY, where=["rating<=two"])


def test_a_memo_keeps_its_actions(summarize):
    result = summarize("memo.md", MEMO)
    assert result.genre == "report" and "March 20" in result.text


def test_a_labelled_line_is_a_statement(summarize):
    notes = (
        "Project update\n\nStatus: The project is late.\nBudget: We have spent $50,000 so far.\n"
    )
    assert "$50,000" in summarize("notes.txt", notes + "Risks: The vendor may close in June.").text


@pytest.mark.parametrize("words", [25, 32, 250])
def test_a_german_pronoun_follows_its_own_sentence(words):
    story = (
        "Der Stadtrat hat am Montag den Bau einer neuen Brücke über den Rhein beschlossen.\n\n"
        "Die Opposition kritisierte die hohen Kosten. Sie will lieber die Brücke über den Rhein "
        "sanieren. Anwohner befürchten Lärm und Staus während der Bauzeit."
    )
    text = casum.summarize(Document("rat", story), words=words).text
    assert "Sie will" not in text or "Opposition" in text
    assert words < 250 or "Sie will" in text
