"""The pages, run without a browser, and the command that serves them."""

import shlex
import socket
import tomllib
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pytest
from streamlit import cli_util
from streamlit.testing.v1 import AppTest
from streamlit.web.server.server_util import is_url_from_allowed_origins

from casum.cli import main
from casum.projects import intake
from casum.settings import OPTIONS
from casum.ui import privacy, session
from casum.ui.locations import FRONTEND, SAMPLES

WIDGETS = (
    "slider",
    "select_slider",
    "selectbox",
    "number_input",
    "text_input",
    "toggle",
    "button",
    "button_group",
    "multiselect",
)


def start(page):
    app = AppTest.from_file(FRONTEND / "app.py", default_timeout=120).run()
    return app.switch_page(f"pages/{page}.py").run()


def load(app, **settings):
    project = intake.open_sample(session.library(), SAMPLES / "haiti-earthquake").project
    project.change(**settings)
    app.query_params["topic"] = project.id
    return finish(app)


def finish(app):
    project = session.library().get(session.library().listings()[0].id)
    project.advance(patience=120)
    assert not app.run().exception
    return project


def widget(app, label):
    [found] = (w for kind in WIDGETS for w in app.get(kind) if w.label == label)
    return found


def shown(app):
    return " ".join(element.proto.body for element in app.get("html"))


@pytest.mark.parametrize("page", session.PAGES)
def test_a_page_opens_empty_and_loaded_with_help_on_every_control(page):
    app = start(page)
    assert not app.exception
    assert widget(app, "Haiti Earthquake")
    load(app)
    assert "10 documents" in shown(app)
    assert [w.label for kind in WIDGETS for w in app.get(kind) if not w.help] == []


@pytest.mark.parametrize(
    "settings",
    [{"method": "lead"}, {"attention": "hidden", "themes": 1}, {"preset": "paper", "epochs": 2}],
    ids=str,
)
def test_every_page_shows_other_kinds_of_result(settings):
    app = start("summary")
    project = load(app, **settings)
    for page in session.PAGES:
        assert not app.switch_page(f"pages/{page}.py").run().exception
        assert "summary of" in shown(app)
    assert project.is_current


def test_every_setting_has_a_control():
    app = start("train")
    load(app)
    labels = {each.label for kind in WIDGETS for each in app.get(kind)}
    for page in ("documents", "summary"):
        app.switch_page(f"pages/{page}.py").run()
        labels |= {each.label for kind in WIDGETS for each in app.get(kind)}
    # Filters are offered only for a table, which test_app_briefings.py tries.
    assert {option.label for option in OPTIONS.values()} - labels == {"Filters"}


def test_a_mix_shows_its_learned_value_until_it_is_moved():
    app = start("summary")
    project = load(app)
    learned = round(project.shown.result.salience.epochs[-1].lambda_a, 2)
    assert (widget(app, "Attention mix (λa)").value, project.settings.lambda_a) == (learned, None)
    widget(app, "Attention mix (λa)").set_value(0.1).run()
    assert finish(app).shown.result.settings.lambda_a == 0.1
    assert widget(app, "Learn λa").value is False
    widget(app, "Learn λa").set_value(True).run()
    assert finish(app).shown.result.settings.lambda_a is None


def test_a_refusal_keeps_the_last_result_and_says_where_it_came_from():
    app = start("summary")
    project = load(app)
    project.choose("pinned", project.shown.result.place(0))
    finish(app)
    widget(app, "Length in words").set_value(10).run()
    finish(app)
    assert "note error" in shown(app)
    assert "--words" not in shown(app)
    assert "Still showing the last result, made with Length in words: 250." in shown(app)
    widget(app, "Undo").click().run()
    assert widget(app, "Length in words").value == 250
    assert "Still showing" not in shown(app)


def test_nothing_is_exported_while_the_result_holds_a_left_out_document():
    app = start("export")
    project = load(app)
    assert len(app.get("download_button")) == 7
    project.left_out = frozenset(document.name for document in project.documents)
    finish(app)
    assert [button.label for button in app.get("download_button")] == ["Download .casum"]


def test_the_command_shown_reproduces_the_summary(capfd):
    app = start("export")
    project = load(app, words=60, seed=3)
    words = shlex.split(app.code[0].value)
    assert main(words[words.index("summarize") :]) == 0
    assert capfd.readouterr().out == project.shown.result.text + "\n"


@pytest.mark.parametrize("page", session.PAGES)
def test_with_no_save_every_page_says_so_and_nothing_is_written(page, monkeypatch, casum_home):
    monkeypatch.setenv(session.NO_SAVE, "1")
    app = start(page)
    assert "Nothing is being saved" in shown(app)
    load(app)
    assert "Nothing is being saved" in shown(app) and "10 documents" in shown(app)
    assert not casum_home.exists()


def test_a_folder_that_cant_be_used_is_refused_at_the_start(casum_home, capsys):
    casum_home.mkdir()
    (casum_home / "projects.sqlite").write_text("This is no database. " * 20)
    assert main(["app"]) == 2
    assert "set CASUM_HOME" in capsys.readouterr().err


def test_the_browser_is_opened_without_the_key_on_its_command_line(monkeypatch):
    opened = []
    monkeypatch.setattr(cli_util, "open_browser", opened.append)
    privacy.open_browser_at("http://127.0.0.1:8501/?key=secret")
    cli_util.open_browser("http://127.0.0.1:8501")
    page = Path(url2pathname(urlsplit(opened[0]).path))
    assert "secret" not in opened[0] and "?key=secret" in page.read_text()
    assert page.parent.stat().st_mode & 0o077 == 0


def test_a_port_in_use_is_refused(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert main(["app", "--port", str(port)]) == 2
    assert f"Port {port} can't be used" in capsys.readouterr().err


def test_the_server_is_set_to_be_private():
    config = tomllib.loads((FRONTEND / ".streamlit" / "config.toml").read_text())
    assert config["server"]["address"] == "127.0.0.1"
    assert set(config["server"]["allowedHosts"]) == {"localhost", "127.0.0.1"}
    assert config["browser"]["gatherUsageStats"] is config["server"]["showEmailPrompt"] is False


def test_turning_away_another_sites_page_asks_no_outside_service(monkeypatch):
    start("documents")
    attempts = []

    def offline(*arguments, **options):
        attempts.append(arguments)
        raise OSError("no network in this test")

    monkeypatch.setattr(socket, "socket", offline)
    monkeypatch.setattr(socket, "getaddrinfo", offline)
    assert not is_url_from_allowed_origins("https://elsewhere.example")
    assert attempts == []
