"""Summaries by theme, date and document, with filters and `since`."""

import datetime
import json

import pytest
from briefing_inputs import (
    POINTS,
    RATES,
    STORM,
    check_promises,
    printed,
    reviews,
    rows_of,
    section_text,
    sentence_with,
    statements,
    static_vectors_alone,  # noqa: F401
    table,
)
from hypothesis import given, settings
from hypothesis import strategies as st

import casum
from casum import Document, InputError, Result
from casum.cli import main
from casum.views.exports import export

SHAPES = ("list", "theme", "date", "document")


@pytest.fixture(scope="module")
def themes(tmp_path_factory):
    return casum.summarize(reviews(tmp_path_factory.mktemp("reviews")), by="theme")


@pytest.fixture(scope="module")
def series():
    return casum.summarize(statements(), by="date")


@pytest.fixture(scope="module")
def storm():
    return casum.summarize(STORM)


@pytest.fixture(scope="module")
def shaped(themes, series, storm):
    """Each genre in each shape, trained once."""
    return {(r.genre, by): r.revise(by=by) for r in (themes, series, storm) for by in SHAPES}


def counted(result, section):
    return sorted(result.documents[i].text for i in section.documents)


def test_a_theme_counts_exactly_those_who_make_its_point(themes):
    points = ("bass", "battery", "delivery")
    assert [counted(themes, each) for each in themes.sections] == [
        sorted(POINTS[point][1]) for point in points
    ]
    assert [each.side for each in themes.sections] == ["praise", "complaint", "praise"]
    for point, section in zip(points, themes.sections, strict=True):
        assert point in section.title.lower()
        assert themes.summary[section.lines[0]].sentence in section.sentences


def test_counts_add_up_and_identical_reviews_are_votes(themes):
    for count in (6, 5, 4):  # three of the five are the same words
        assert f"said by {count} of 17 sources" in themes.text
    assert "2 of 17 sources fall under none of these themes." in themes.notices


def test_the_number_of_themes_is_kept_and_complaints_are_among_them(themes):
    assert [each.side for each in themes.revise(themes=2).sections] == ["praise", "complaint"]


def test_a_short_briefing_says_what_it_left_out(themes, storm):
    assert "too small for every theme: 2 of 3" in " ".join(themes.revise(words=12).notices)
    short = storm.revise(by="document", words=22)
    assert "too small for every document: 2 of 4" in " ".join(short.notices)


def test_a_flat_list_has_no_sections_and_voices_complaints(themes):
    flat = themes.revise(by="list", words=40)
    assert not flat.sections and len(flat.text.splitlines()) == len(flat.summary)
    assert "battery" in flat.text and "bass" in flat.text


def test_themes_since_a_date_are_counted_and_ordered_by_the_newer_rows(tmp_path):
    late = [(text, 1, "Max", "2031-03-20") for text in POINTS["battery"][1][:3]]
    result = casum.summarize(reviews(tmp_path, late), by="theme", since="2031-03-01")
    assert [len(each.documents) for each in result.sections] == [4, 3]
    assert "0 of 7 sources since 2031-03-01 fall under none of these themes." in result.notices


def test_a_share_since_a_date_is_of_the_newer_rows(themes):
    assert "said by 4 of 4 sources" in themes.revise(since="2031-03-01").text


@pytest.mark.parametrize(
    ("where", "rows"),
    [
        (["rating>=4"], 10),
        (["Rating > 4"], 6),
        (["rating>3", "product=mini"], 5),
        (["rating!=1", "rating<5"], 6),
        (["date>=2031-03"], 4),
    ],
)
def test_filters_choose_rows_and_can_be_taken_off(themes, where, rows):
    narrowed = themes.revise(where=where)
    assert len(narrowed.documents) == rows
    assert narrowed.revise(where=[]).text == themes.text


def test_identical_reviews_are_still_votes_after_a_filter(themes):
    assert "said by 5 of 5 sources" in themes.revise(where=["rating<=2"]).text


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"where": ["stars<2"]}, "no column 'stars'.*rating, product"),
        ({"where": ["product=Giant"]}, r"No row is left.*Max \(9\), Mini \(8\)"),
        ({"where": ["rating"]}, "as in rating<=2"),
        ({"since": "March"}, "YYYY-MM-DD"),
        ({"since": "2032-01-01"}, "The last is dated 2031-03-15"),
        ({"by": "colour"}, "list, theme, date, document"),
    ],
)
def test_a_wrong_option_is_told_what_there_is(themes, options, message):
    with pytest.raises(InputError, match=message):
        themes.revise(**options)


def test_the_rows_export_gives_each_row_its_themes_and_cells(themes):
    rows = rows_of(export(themes, "rows").decode())
    assert len(rows) == 17
    for point, (rating, texts) in POINTS.items():
        own = [row for row in rows if row["text"] in texts]
        assert [row["rating"] for row in own] == [str(rating)] * len(texts)
        [theme] = {row["themes"] for row in own}
        assert theme == "" if point == "none" else point in theme.lower()
    with pytest.raises(InputError, match="--by theme"):
        export(themes.revise(by="date"), "rows")


def test_no_cell_of_the_rows_export_is_a_formula(tmp_path):
    formulas = ["=1+1", "+SUM(A1)", "-2+3", "@SUM(A1)", "\t=1+1"]
    rows = [(f"{f} {t}", 1, f) for f, t in zip(formulas, POINTS["battery"][1], strict=True)]
    path = table(tmp_path / "=r.csv", [("review", "rating", "=2+2"), *rows])
    rows = rows_of(export(casum.summarize(path, by="theme", genre="opinions"), "rows").decode())
    assert [row["'=2+2"] for row in rows] == [f"'{each.strip()}" for each in formulas]
    cells = [cell for row in rows for pair in row.items() for cell in pair]
    assert not [cell for cell in cells if cell.lstrip().startswith(tuple("=+-@"))]


def test_the_rows_export_keeps_numbers(tmp_path):
    path = reviews(tmp_path, [("The strap is rather short.", 2, "-5", "2031-01-15")])
    assert ",-5," in export(casum.summarize(path, by="theme"), "rows").decode()


def test_a_pin_gives_no_row_a_theme(themes):
    pinned = themes.revise(pinned=[sentence_with(themes, "cactus")])
    assert export(pinned, "rows") == export(themes, "rows")


@pytest.mark.parametrize("words", [50, 250])
def test_a_series_shows_each_change_under_its_own_date(series, words):
    timeline = series.revise(words=words)
    assert [each.date for each in timeline.sections] == list(RATES)
    for section in timeline.sections:
        assert f"{RATES[section.date]} percent" in timeline.summary[section.lines[0]].text


def test_a_series_tells_nothing_twice_and_marks_what_changed(series):
    assert series.genre == "series" and series.text.count("Employment") == 1
    assert ["drought" in section_text(series, each) for each in series.sections] == [0, 0, 1, 0]
    assert "rate to <mark>1.75</mark> percent" in export(series, "html").decode()


def test_a_series_by_document_shows_how_each_issue_differs(series):
    result = series.revise(by="document", words=60)
    for section, rate in zip(result.sections, RATES.values(), strict=True):
        assert rate in section_text(result, section)


def test_a_timeline_of_news_is_in_order_with_the_undated_last(storm):
    result = storm.revise(by="date")
    assert [each.date for each in result.sections] == [each.date for each in STORM]
    assert result.sections[-1].title == "Undated"
    assert result.text.count("A storm closed") == result.text.count("Ferry services") == 1


@pytest.mark.parametrize(("step", "title"), [(1, "Week of 6 January 2031"), (4, "January 2031")])
def test_many_dates_are_grouped(step, title):
    texts = [text for _, tellings in POINTS.values() for text in tellings]
    first = datetime.date(2031, 1, 6)
    documents = [
        Document(f"{n}.txt", text, date=first + datetime.timedelta(n * step))
        for n, text in enumerate(texts)
    ]
    result = casum.summarize(documents, by="date", words=80)
    assert result.sections[0].title == title
    assert [i for each in result.sections for i in each.documents] == list(range(len(texts)))


def test_by_document_each_has_its_title_and_its_opening(storm):
    result = storm.revise(by="document", words=45)
    assert [each.title for each in result.sections] == [d.title or d.name for d in STORM]
    for section, document in zip(result.sections, STORM, strict=True):
        assert document.text.startswith(result.summary[section.lines[0]].text)


@pytest.mark.parametrize("by", SHAPES)
def test_since_gives_only_what_is_added(shaped, by):
    text = shaped["series", by].revise(since="2031-05-01").text
    assert "3.25" in text and not any(old in text for old in ("1.25", "1.75", "Employment"))


def test_a_list_since_a_date_repeats_nothing_older(storm):
    assert "Ferry services" not in storm.revise(since="2031-02-05").text


@pytest.mark.parametrize("by", SHAPES)
@pytest.mark.parametrize("genre", ["opinions", "series", "news"])
def test_pins_and_exclusions_hold_in_each_shape(shaped, genre, by):
    before = shaped[genre, by].revise(words=45)
    absent = max(set(range(len(before.sentences))) - set(printed(before)))
    after = before.revise(pinned=[absent], excluded=printed(before)[:1])
    assert absent in printed(after) and printed(before)[0] not in printed(after)
    assert after.salience is before.salience
    assert after.revise(pinned=[], excluded=[]).text == before.text
    check_promises(after)


@pytest.mark.parametrize("by", SHAPES)
def test_a_pin_outlasts_since(shaped, by):
    result = shaped["news", by]
    pins = [sentence_with(result, "Waves"), sentence_with(result, "driftwood")]
    later = result.revise(since="2031-02-05", pinned=pins)
    assert set(pins) <= set(printed(later)) and 0 not in printed(later)
    check_promises(later)


@pytest.mark.parametrize("by", SHAPES)
@pytest.mark.parametrize("genre", ["opinions", "series", "news"])
@settings(max_examples=8)
@given(words=st.integers(25, 200), epsilon=st.sampled_from([0, 0.9]), pin=st.integers(0, 9))
def test_any_briefing_is_traceable_fits_and_is_saved_whole(shaped, genre, by, words, epsilon, pin):
    result = shaped[genre, by].revise(words=words, epsilon=epsilon, pinned=[pin])
    assert pin in printed(result)
    check_promises(result)


def test_a_saved_briefing_can_be_revised_and_exported(themes):
    opened = Result.from_json(themes.to_json())
    assert opened.revise(words=20).text == themes.revise(words=20).text
    for format in ("markdown", "html", "csv", "rows"):
        assert themes.sections[1].title in export(opened, format).decode()


@pytest.mark.parametrize(
    "path",
    [
        *("genre", "genre.fragments", "models", "sections", "cautions", "choices.cuts"),
        *("settings.since", "sentences.speaker", "sections.side", "sections.sentences"),
        *("documents.columns", "documents.language", "documents.date_source", "documents.blocks"),
        *("documents.blocks.recognised", "documents.blocks.reason", "documents.blocks.time"),
    ],
)
def test_a_saved_result_may_lack_an_optional_key(series, path):
    saved = json.loads(series.to_json())
    *parents, key = path.split(".")
    nodes = [saved]
    for parent in parents:
        children = [node[parent] for node in nodes]
        nodes = [n for each in children for n in (each if isinstance(each, list) else [each])]
    assert nodes
    for node in nodes:
        del node[key]
    assert Result.from_json(json.dumps(saved)).summary == series.summary


def test_the_command_takes_a_shape_and_filters(tmp_path, capsys):
    command = ["summarize", str(reviews(tmp_path)), "--by", "theme", "--where", "rating!=3"]
    assert main([*command, "--where", "rating!=4", "--format", "json"]) == 0
    saved = json.loads(capsys.readouterr().out)
    assert len(saved["documents"]) == 11
    assert {"title", "date", "lines", "documents"} <= saved["sections"][0].keys()
    assert main([*command, "-o", str(tmp_path / "out.rows.csv")]) == 0
    assert len(rows_of((tmp_path / "out.rows.csv").read_text())) == 15
    assert main([*command, "--where", "stars=1"]) != 0
    assert "rating, product" in capsys.readouterr().err


def test_evaluate_scores_themes_against_labels(tmp_path, capsys):
    for folder in ("docs", "refs"):
        (tmp_path / folder).mkdir()
    reviews(tmp_path / "docs")
    points = [point for point, (_, texts) in POINTS.items() for _ in texts]
    labels = (
        json.dumps({"row": row, "stance": point != "battery", "points": [point]})
        for row, point in enumerate(points, 2)
    )
    (tmp_path / "refs" / "labels.jsonl").write_text("\n".join(labels))
    assert main(["evaluate", str(tmp_path)]) == 0
    lines = capsys.readouterr().out.splitlines()
    expected = {"key's point": "1.00", "its side": "1.00", "comments counted": "0.88"}
    for measure, value in (expected | {"points covered": "0.88"}).items():  # 15 of 17
        assert any(measure in line and value in line for line in lines)
    (tmp_path / "refs" / "labels.jsonl").write_text("not labels")
    assert main(["evaluate", str(tmp_path)]) != 0
    assert "holds no labels" in capsys.readouterr().err
