"""The Summary page's shapes and the Ask page, run without a browser."""

import csv
import io
import re

import huggingface_hub
import lxml.html
import pytest
from streamlit.testing.v1 import AppTest

from casum import models
from casum.projects import downloads, intake, packing, questions
from casum.projects.library import Library
from casum.reading.sources import Upload
from casum.selection.summary import Place
from casum.ui import panels, session
from casum.ui.locations import FRONTEND, SAMPLES
from casum.views import replies, sections
from casum.views.exports import EXTENSIONS, export
from casum.views.theme_chart import split_counts, theme_chart

REVIEWS = [
    (5, "The battery lasts for days on one charge."),
    (5, "I love that the battery lasts all week on a charge."),
    (4, "My battery lasts a long time between charges."),
    (5, "I find the screen bright and sharp in sunlight."),
    (4, "My screen stays bright and clear in the sun."),
    (1, "My strap broke after a week of use."),
    (2, "The strap broke and I had to replace the strap."),
    (1, "I hate that the strap broke on the first day."),
] * 2
TABLE = Upload(
    "reviews.csv",
    "\n".join(
        ["rating,<b>shop</b>,review"]
        + [f"{stars},<i>{n % 2}</i>,{text}" for n, (stars, text) in enumerate(REVIEWS)]
    ).encode(),
)
FERRY = (
    "The harbour closed on Monday after a storm. A ferry carrying 40 passengers sank near Dover."
)
CRANE = "A crane lifted the wreck out of the water on Friday. Divers inspected the quay afterwards."


@pytest.fixture(autouse=True)
def offline(monkeypatch):
    """No model is here and none can be had, so these tests are quick and download nothing."""
    attempts = []

    def refuse(name, *arguments, **options):
        attempts.append(name)
        raise OSError("no network in this test")

    monkeypatch.setattr(models.Model, "folder", lambda self: None)
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", refuse)
    monkeypatch.setattr(downloads, "failed", set())
    return attempts


def finished(project):
    project.advance(patience=120)
    assert project.is_current, project.failure
    return project.shown.result


def opened(page, project):
    project.advance(patience=120)
    app = AppTest.from_file(FRONTEND / "app.py", default_timeout=120)
    app.query_params["topic"] = project.id
    app.run().switch_page(f"pages/{page}.py")
    app.query_params["topic"] = project.id
    assert not app.run().exception
    return app


def added(*uploads, library=None):
    return intake.add(library or session.library(), None, uploads).project


def sample(name):
    return intake.open_sample(session.library(), SAMPLES / name).project


def text(name, words):
    return Upload(name, words.encode())


def widget(app, kind, label):
    [found] = (each for each in app.get(kind) if each.label == label)
    return found


def shown(app):
    return " ".join(element.proto.body for element in app.get("html"))


def asked(project, question):
    result = finished(project)
    project.add_question(questions.kept(result, result.ask(question)))


@pytest.mark.parametrize(
    ("name", "by", "sections"),
    [
        ("haiti-earthquake", "list", 0),
        ("federal-reserve-2022", "date", 8),
        ("school-uniform-opinions", "theme", 10),
    ],
)
def test_a_new_project_takes_the_shape_of_its_genre_once(name, by, sections):
    project = sample(name)
    assert (finished(project).settings.by, len(project.shown.result.sections)) == (by, sections)
    project.change(by="document")
    project.change(seed=1)
    assert finished(project).settings.by == "document"


def test_a_shape_chosen_before_the_first_summary_stands():
    project = added(TABLE)
    project.change(by="list")
    assert (finished(project).genre, project.settings.by) == ("opinions", "list")


def test_opinions_with_no_theme_stay_a_list():
    project = added(text("a.txt", "I love it."))
    project.change(genre="opinions")
    assert finished(project).settings.by == "list"


def test_a_failed_download_is_said_and_is_tried_again_only_when_asked(offline):
    project = added(TABLE)
    app = opened("summary", project)
    assert finished(project).sections and "Could not download" in shown(app)
    assert "casum fetch" not in shown(app)
    project.change(words=60)
    finished(project)
    assert offline == [model.name for model in models.FOR_THEMES]
    widget(app.run(), "button", "Download again").click().run()
    project.advance(patience=120)
    assert len(offline) == 2 * len(models.FOR_THEMES)


def test_a_filter_is_added_refused_and_removed():
    project = added(TABLE)
    app = opened("summary", project)
    for label, value in {"Column": "rating", "Comparison": "<=", "Value": "2"}.items():
        widget(app, "selectbox", label).set_value(value).run()
    widget(app, "button", "Add the filter").click().run()
    assert {dict(each.columns)["rating"] for each in finished(project).documents} == {"1", "2"}
    project.change(where=("rating>9",))
    project.advance(patience=120)
    assert "No row is left" in shown(app.run())
    widget(app, "multiselect", "Filters").set_value([]).run()
    assert len(finished(project).documents) == len(REVIEWS)


def test_a_count_opens_to_its_sentences_and_the_chart_adds_up_to_it():
    result = finished(added(TABLE))
    page = lxml.html.fromstring(sections.laid_out(result, lambda line: ""))
    counts = split_counts(result, "rating")
    assert list(counts) == ["1", "2", "4", "5"] and result.sections
    for n, (section, details) in enumerate(zip(result.sections, page.iter("details"), strict=True)):
        assert tuple(map(int, details.xpath(".//@data-on"))) == section.sentences
        assert f"said by {sum(own[n] for own in counts.values())} of" in details[0].text
        if "strap" in section.title.lower():
            assert counts["4"][n] == counts["5"][n] == 0 < counts["1"][n]
    chart = lxml.html.fromstring(theme_chart(result, "<b>shop</b>"))
    assert "<b>shop</b>:<i>0</i><i>1</i>" in chart.text_content()


def test_the_rows_export_is_offered_by_theme():
    project = added(TABLE)
    assert widget(opened("export", project), "download_button", "Download .rows.csv")
    rows = csv.DictReader(io.StringIO(export(finished(project), "rows").decode()))
    assert [row["rating"] for row in rows] == [str(stars) for stars, _ in REVIEWS]


@pytest.mark.parametrize("by", ["theme", "date", "document"])
def test_choices_a_focus_and_the_pages_work_in_each_shape(by):
    project = sample("haiti-earthquake")
    app = opened("summary", project)
    widget(app, "button_group", "Shape").set_value(by).run()
    first = finished(project)
    gone, wanted = first.summary[0].sentence, len(first.sentences) - 3
    project.choose("excluded", first.place(gone))
    project.choose("pinned", first.place(wanted))
    project.change(words=200, query="aid")
    result = finished(project)
    chosen = {line.sentence for line in result.summary}
    assert result.settings.by == by and wanted in chosen and gone not in chosen
    for page in session.PAGES:
        assert not app.switch_page(f"pages/{page}.py").run().exception
        assert f"summary of {result.words} of 200" in shown(app)
    for format in EXTENSIONS.keys() - {"rows", "docx"}:
        assert result.sections[0].title.split()[0] in export(result, format).decode()


def test_since_leaves_only_the_later_issues_with_their_changes_marked():
    project = sample("federal-reserve-2022")
    widget(opened("summary", project), "selectbox", "Since").set_value("2022-11-02").run()
    result = finished(project)
    assert [section.date for section in result.sections] == ["2022-11-02", "2022-12-14"]
    last = result.summary[result.sections[-1].lines[0]]
    source = result.topic.document_of(last.sentence).text
    changed = " ".join(source[a:b] for a, b in sections.changes_in_source(result, last.sentence))
    assert "4-1/2" in changed and "Committee" not in changed
    assert re.search("<mark>[^<]*4-1/2", sections.with_changes(result, last))


def test_another_language_is_named_and_turns_compression_off():
    project = sample("royal-navy-in-french")
    app = opened("documents", project)
    assert "in French (detected)" in shown(app)
    assert widget(app, "select_slider", "Compression (ε)").disabled
    assert any(each.value.startswith("Off: only English") for each in app.caption)
    widget(app, "selectbox", "Language").set_value("it").run()
    finished(project)
    assert "in Italian ·" in shown(app.run())


def test_the_ask_page_keeps_each_question_once_and_refuses_an_empty_one():
    project = added(text("ferry.txt", FERRY), text("crane.txt", CRANE))
    app = opened("ask", project)
    widget(app, "button", "Ask").click().run()
    assert "The question is empty" in shown(app) and project.questions == ()
    for _ in range(2):
        widget(app, "text_input", "Your question").set_value("Where did the ferry sink?")
        assert not widget(app, "button", "Ask").click().run().exception
    [reply] = questions.recalled(finished(project), project.questions)
    assert reply == project.shown.result.ask("Where did the ferry sink?")
    assert "Dover" in reply.passages[0].text and "Could not download" in shown(app)


def test_answers_follow_their_sentences_and_are_erased_with_them():
    library = Library(None)
    project = added(text("ferry.txt", FERRY), text("crane.txt", CRANE), library=library)
    asked(project, "Where did the ferry sink?")
    later = [text("ferry.txt", f"Winds reached gale force at dawn. {FERRY}")]
    intake.add(library, project, [*later, text("a.txt", "The council met to discuss the port.")])
    result = finished(project)
    reopened = packing.from_file("a.casum", packing.to_file(project))
    [reply] = questions.recalled(result, reopened.questions)
    assert "Dover" in result.topic.texts[reply.passages[0].sentence]
    assert "have changed" in reply.notices[-1] and "Dover" in replies.as_markdown([reply])
    project.use("ferry.txt", False)
    left = questions.recalled(finished(project), project.questions)
    assert "Dover" not in replies.as_markdown(left) and "Dover" in str(project.questions)
    intake.remove(project, ["ferry.txt"])
    assert "Dover" not in str(project.questions)


def test_text_outside_the_body_is_a_paragraph_while_it_is_pinned():
    page = f"# The ferry\n\n{FERRY}\n\n## Stop drinking tap water\n\n{CRANE}"
    project = added(text("ferry.md", page))
    [document] = finished(project).documents
    start = document.text.index("Stop")
    place = Place(document.name, document.block_at(start).span)
    assert "tap water" not in project.shown.result.text
    project.choose("pinned", place)
    assert "Stop drinking tap water" in finished(project).text
    project.take_back(place)
    assert finished(project).documents == (document,)


@pytest.mark.parametrize(
    ("message", "wanted"),
    [
        ("There are no themes. Use --by list.", "There are no themes. Use “Shape: list”."),
        ("Raise --solver-seconds to search.", "Raise “Solver time limit” to search."),
        ("A filter (--where) needs a table.", "A filter needs a table."),
        ("Themes went by vectors. Run casum fetch for better ones.", "Themes went by vectors."),
        ("Run casum fetch --again.", "Replace it on the Ask page, under Models."),
    ],
)
def test_messages_name_controls_and_not_flags(message, wanted):
    assert panels.without_flags(message) == wanted
