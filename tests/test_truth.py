"""A summary is true as a whole: the latest figures, the right antecedents, and nothing twice."""

import io
import os
import pickle
import random
import re
import subprocess
import sys

import docx
import pytest
from hypothesis import given
from hypothesis import strategies as st

import casum
from casum import Document
from casum.document import DateSource
from casum.languages.english.quantities import find_quantities
from casum.ui.locations import SAMPLES
from casum.views.exports import export

HAITI = SAMPLES / "haiti-earthquake"
STATUS = (
    "The team moves employee records to the new platform. The migration is {} percent complete. "
    "Testing takes place every Wednesday. Questions go to the payroll office."
)


def dated(*texts, step=7):
    return [
        Document(f"{i}.txt", text, date=f"2025-03-{1 + step * i:02}")
        for i, text in enumerate(texts)
    ]


def written(result):
    word = docx.Document(io.BytesIO(export(result, "docx")))
    texts = [export(result, format).decode() for format in ("markdown", "html")]
    return [texts[0].replace("\\", ""), texts[1], "\n".join(p.text for p in word.paragraphs)]


@pytest.fixture(scope="module")
def haiti():
    return casum.summarize(HAITI)


@pytest.mark.parametrize(
    ("earlier", "later", "old", "new"),
    [
        (
            "Brannock Glass will cut 500 jobs at its Tilbrook factory.",
            "The cuts at Brannock Glass were revised to 900 positions.",
            "500",
            "900",
        ),
        (
            "The death toll from the tsunami continues to rise, passing 80,000 people.",
            "Romanians raised money after the tsunami that claimed more than 175,000 victims.",
            "80,000",
            "175,000",
        ),
    ],
)
def test_a_figure_that_changed_is_shown_as_its_history(earlier, later, old, new):
    result = casum.summarize(dated(earlier, later))
    [change] = result.disagreements
    assert change.changed and old not in result.text and new in result.text
    assert f"{old} [2] (1 Mar 2025) → {new} [1] (8 Mar 2025)" in written(result)[0]


@pytest.mark.parametrize(
    "texts",
    [
        (
            "The 228 people on board the aircraft are presumed dead.",
            "Sixteen bodies have been recovered from the aircraft.",
        ),
        ("The bank raised its rate by 0.5 percent.", "The bank holds its rate at 1 percent."),
        ("A flood killed 5 people in Ostrey.", "The toll on the Ostrey bridge rose to $6."),
    ],
)
def test_figures_for_different_things_are_no_dispute(texts):
    assert not casum.summarize(dated(*texts, step=1)).disagreements


def test_a_dispute_is_shown_as_both_sentences_with_their_dates():
    texts = (
        "A ruptured pipeline spilled 3,000 barrels of oil into Sallow Creek.",
        "Some 7,500 barrels escaped into Sallow Creek from a burst pipeline.",
    )
    result = casum.summarize(dated(*texts, step=0))
    assert len(result.summary) == 1 and not result.disagreements[0].changed
    for text in written(result):
        assert "barrels of oil" in text and "barrels escaped" in text and "1 Mar 2025" in text


def test_the_day_that_a_file_was_made_does_not_say_which_figure_is_the_latest():
    texts = ("A flood killed 12 people in Ostrey.", "The flood in Ostrey killed 31 people.")
    made = [Document(**vars(d) | {"date_source": DateSource.CREATED}) for d in dated(*texts)]
    assert casum.summarize(dated(*texts)).disagreements[0].changed
    assert not casum.summarize(made).disagreements[0].changed


@given(st.lists(st.integers(2, 99), min_size=3, max_size=4, unique=True), st.integers(8, 60))
def test_a_series_opens_with_its_last_state_and_gives_no_other(values, words):
    result = casum.summarize(dated(*map(STATUS.format, values)), words=words, method="position")
    assert result.genre == "series" and result.text.count("percent") == 1
    assert result.summary[0].text == f"The migration is {values[-1]} percent complete."


def test_the_genre_can_be_overridden_and_is_reported():
    result = casum.summarize(dated(*map(STATUS.format, (10, 20, 30))))
    news = result.revise(genre="news")
    assert news.genre == "news" and len(news.sentences) < len(result.sentences)
    assert "read as series (guessed)" in written(result)[0] and "read as news," in written(news)[0]
    assert casum.Result.from_json(news.to_json()).genre == "news"


def test_lightly_edited_reprints_do_not_starve_the_summary_and_share_one_notice(haiti):
    draw = random.Random(0)

    def edited(text):
        return " ".join("a" if w == "the" and draw.random() < 0.2 else w for w in text.split(" "))

    copies = [
        Document(f"{d.name} {n}", edited(d.text), d.title, d.date)
        for d in haiti.documents
        for n in range(10)
    ]
    result = casum.summarize([*haiti.documents, *copies])
    assert len(result.text.split()) > 225 and len(result.notices) <= 3


def test_excluding_a_sentence_keeps_its_retellings_out_too():
    texts = (
        "A ferry sank in a storm off Cape Orrin. Divers found no damage to the hull.",
        "Off Cape Orrin, a passenger ferry sank in a heavy storm. Salvage begins in June.",
    )
    for query in ("", "Did a ferry sink?"):
        result = casum.summarize(dated(*texts, step=0), excluded=[0], query=query)
        assert "sank" not in result.text


def test_a_pinned_sentence_loses_only_what_it_showed():
    text = "Petra Quill, a retired teacher, won the seat."
    whole = casum.summarize(dated(text), epsilon=0)
    assert whole.revise(pinned=[0], epsilon=1).text == text
    with pytest.raises(casum.InputError, match="pinned sentences need 8 words"):
        whole.revise(pinned=[0], epsilon=1, words=5)
    short = whole.revise(epsilon=1, words=5).revise(pinned=[0]).revise(seed=1)
    assert short.text == casum.Result.from_json(short.to_json()).revise(seed=2).text
    assert short.text == "Petra Quill won the seat."


def test_a_current_toll_is_never_cut():
    text = "A gunman opened fire in a crowded market in Ostrey, killing 30 people."
    with pytest.raises(casum.InputError, match="No sentence fits"):
        casum.summarize(dated(text), words=11, epsilon=1)


def test_after_the_opening_sentences_run_in_order_of_date_to_the_newest(haiti):
    dates = [haiti.topic.document_of(line.sentence).date for line in haiti.summary]
    assert dates[1:] == sorted(dates[1:]) and haiti.documents[-1].date in dates
    assert pickle.loads(pickle.dumps(haiti)).revise(words=60).text == haiti.revise(words=60).text


@pytest.mark.skipif(not hasattr(os, "openpty"), reason="needs a terminal")
def test_a_terminal_shows_dates_and_a_pipe_does_not(haiti):
    command = [sys.executable, "-m", "casum", "summarize", HAITI]
    screen, terminal = os.openpty()
    subprocess.run(command, stdout=terminal, check=True)
    assert f"12 Jan 2010  {haiti.summary[0].text}" in os.read(screen, 10_000).decode()
    assert subprocess.check_output(command, text=True) == haiti.text + "\n"


def test_exports_keep_the_page_the_notices_and_a_sources_own_citation():
    first, second = (
        "Sediment rose at the weir [5] in spring.\n\n",
        "The survey team leaves tomorrow.",
    )
    document = Document("a.pdf", first + second, pages=(0, len(first)))
    result = casum.summarize([document], pinned=[0, 1])
    assert all("page 2" in text and "“tomorrow”" in text for text in written(result))
    assert "[5] in spring. [source 1]" in written(result)[0]
    assert export(result, "csv").decode().splitlines()[2].endswith(",2")


@given(st.text("0123456789,./-$% abemnorty", max_size=60))
def test_any_text_can_be_searched_for_quantities(text):
    assert all(0 <= q.span[0] < q.span[1] <= len(text) for q in find_quantities(text))


def test_one_days_rival_figures_are_not_shown_as_a_change():
    reports = {
        "2024-03-01": "A quake in Lenton has killed 200 people.",
        "2024-03-02": "The death toll from the Lenton quake rose to 300.",
        "2024-03-09": "The death toll from the Lenton quake has risen to 900.",
    }
    documents = [casum.Document(day, text, date=day) for day, text in reports.items()]
    rival = "The Lenton quake has killed 350 people, the Red Cross says."
    documents.append(casum.Document("rival", rival, date="2024-03-02"))
    markdown = export(casum.summarize(documents, words=15), "markdown").decode()
    [history] = re.findall(r".*→.*", markdown)
    assert [re.findall(r"\b\d{3}\b", step) for step in history.split("→")] == [
        ["200"],
        ["300", "350"],
        ["900"],
    ]


def test_a_few_rated_rows_are_opinions(tmp_path):
    table = tmp_path / "kettle.csv"
    table.write_text(
        "rating,review\n5,The kettle boils very fast.\n1,The lid broke within a week.\n"
        "4,The handle stays cool.\n"
    )
    assert casum.summarize(table).genre == "opinions"


def test_a_banner_saved_with_a_story_is_left_out_and_named():
    banner = Document("banner", "Cloudy skies will clear after midnight. Light snow is likely.")
    story = min(SAMPLES.glob("haiti*/docs/*"))
    result = casum.summarize([story, banner], words=1000)
    assert "Cloudy" not in result.text
    assert any("unrelated" in notice and "banner" in notice for notice in result.notices)
    pin = result.topic.texts.index("Cloudy skies will clear after midnight.")
    assert "Cloudy" in result.revise(pinned=[pin]).text


def test_short_items_on_different_subjects_are_all_told():
    items = ["The council has closed the library.", "A whale was seen off the pier on Monday."]
    result = casum.summarize([Document(f"item {n}", text) for n, text in enumerate(items)])
    assert "library" in result.text and "whale" in result.text
