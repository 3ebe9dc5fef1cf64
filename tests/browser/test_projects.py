"""Work that lasts, and who may see it."""

import re
import sys

import psutil
import pytest
from playwright.sync_api import expect

from casum.ui.locations import FRONTEND

from .server import Server
from .steps import card, download, open_sample, pin_last, press, settle, slider, upload, visit

HAITI_TEXT = b"Port-au-Prince"


def test_a_killed_server_loses_nothing_and_the_browser_remembers_the_key(open_at, tmp_path):
    with Server(tmp_path) as server:
        page, address = open_sample(open_at(server.address)), server.address
        sentence = pin_last(page)
        slider(page, "Length in words").press("ArrowLeft")
        expect(page.get_by_text("of 245 words")).to_be_visible()
        settle(page)
        summary = page.locator(".card .prose").all_text_contents()
        assert "key=" not in page.url
        server.kill()

        assert server.start().address == address
        page.goto(server.bare_address)
        page.locator(".shelf").get_by_role("button", name="Haiti Earthquake").click()
        expect(card(page, sentence)).to_contain_text("Pinned")
        assert page.locator(".card .prose").all_text_contents() == summary
        visit(page, "Compare")
        expect(page.get_by_text("Overlap with 3 references")).to_be_visible()
        expect(page.get_by_role("combobox", name="With")).to_have_value(re.compile("Earlier run"))


def test_without_the_key_no_page_shows_anything(new_page, open_at, server):
    topic = open_sample(new_page()).url.partition("?")[2]
    stranger = open_at(server.bare_address)
    for path in ("", f"summary?{topic}", f"export?{topic}&key=wrong"):
        stranger.goto(server.bare_address + path)
        expect(stranger.get_by_text("casum needs its key")).to_be_visible()
        assert "Haiti" not in stranger.content()
    stranger.get_by_role("textbox", name="Address or key").fill(server.address)
    stranger.keyboard.press("Enter")
    expect(stranger.locator("h1.topic")).to_have_text("Haiti Earthquake")
    assert all(path.stat().st_mode & 0o077 == 0 for path in (server.home, *server.home.iterdir()))


def test_projects_are_copied_renamed_deleted_restored_and_erased(new_page, server):
    page = open_sample(new_page())
    press(page, "All topics")
    names = page.locator(".shelf button.name")
    press(page, "Copy")
    expect(names).to_have_text(["Haiti Earthquake (2)", "Haiti Earthquake"])
    page.get_by_title("Rename Haiti Earthquake (2)").click()
    page.get_by_role("textbox", name="Topic name").fill("Second look")
    page.keyboard.press("Enter")
    expect(names).to_have_text(["Second look", "Haiti Earthquake"])
    page.get_by_title("Delete Second look").click()
    expect(page.get_by_role("status").filter(has_text="Deleted “Second look”")).to_be_visible()
    press(page, "Undo")
    expect(names).to_have_count(2)
    for name in ("Haiti Earthquake", "Second look"):
        assert server.holds(HAITI_TEXT)
        page.get_by_title(f"Delete {name}").click()
        page.get_by_title(f"Erase {name} for good").click()
        press(page, "Erase it")
        expect(page.get_by_title(f"Erase {name} for good")).to_have_count(0)
    assert not server.holds(HAITI_TEXT)


def test_an_exported_project_comes_back_whole(new_page, tmp_path):
    page = open_sample(new_page())
    sentence = pin_last(page)
    download(page, "casum").save_as(saved := tmp_path / "any name.casum")
    press(page, "All topics")
    expect(page.get_by_text("Your projects")).to_be_visible()
    upload(page, saved)
    expect(page.locator("h1.topic")).to_have_text("Haiti Earthquake (2)")
    visit(page, "Summary")
    expect(card(page, sentence)).to_contain_text("Pinned")
    visit(page, "Compare")
    expect(page.get_by_text("Overlap with 3 references")).to_be_visible()


@pytest.mark.skipif(sys.platform != "linux", reason="limits another process's files")
def test_a_full_disk_is_reported_and_the_work_is_saved_once_there_is_room(new_page, server):
    page, process = open_sample(new_page()), psutil.Process(server.process.pid)
    limits = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (1024, limits[1]))
    try:
        pin_last(page)
        expect(page.get_by_role("alert")).to_contain_text("are not saved")
    finally:
        process.rlimit(psutil.RLIMIT_FSIZE, limits)
    visit(page, "Words")
    expect(page.get_by_text("are not saved")).to_have_count(0)


def test_no_save_says_so_and_writes_nothing(open_at, tmp_path):
    with Server(tmp_path, "casum", "app", "--no-save", "--port") as server:
        page = open_sample(open_at(server.address))
        page.reload()
        settle(page)
        expect(page.get_by_role("alert")).to_contain_text("Nothing is being saved")
        assert not server.home.exists() and not server.holds(HAITI_TEXT)


def test_streamlit_run_prints_the_address_at_the_first_visit(open_at, tmp_path):
    with Server(tmp_path, "streamlit", "run", str(FRONTEND / "app.py"), "--server.port") as server:
        page = open_at(server.bare_address + "summary")
        expect(page.get_by_text("casum needs its key")).to_be_visible()
        page.goto(server.address)
        expect(page.get_by_text("Or open a sample")).to_be_visible()
