"""Shapes, questions and left-out text, through the clicks that only a browser makes."""

from pathlib import Path

from playwright.sync_api import expect

from .steps import file, open_sample, press, settle, upload, visit


def test_a_count_stays_open_while_its_sentences_are_read(new_page):
    page = open_sample(new_page())
    page.get_by_role("radio", name="By theme").click()
    page.locator(".support summary").first.click()
    quote = page.locator(".counted .quote").nth(1)
    words = quote.locator(".prose").text_content()
    quote.click()
    expect(page.locator(".sentence.opened")).to_have_text(words)
    settle(page)
    expect(quote).to_be_visible()


def test_an_answer_opens_its_source_is_pinned_and_is_exported(new_page):
    page = open_sample(new_page())
    visit(page, "Ask")
    page.get_by_role("textbox", name="Your question").fill("What happened to the Archbishop?")
    press(page, "Ask")
    best = page.locator(".exchange .card").first
    expect(best).to_contain_text("Archbishop")
    best.get_by_role("button", name="Pin").click()
    expect(best).to_contain_text("Pinned")
    expect(page.locator(".sentence.opened")).to_contain_text("Archbishop")
    settle(page)
    with page.expect_download() as event:
        page.get_by_role("button", name="Download the answers").click()
    assert "## What happened to the Archbishop?" in Path(event.value.path()).read_text("utf-8")
    visit(page, "Summary")
    expect(page.locator(".card", has_text="Pinned")).to_contain_text("Archbishop")


def test_greyed_text_can_be_pinned(new_page):
    page = new_page()
    text = "# Notice\n\nA pipe burst on Monday.\n\n## Boil all tap water\n\nRepairs began at noon."
    upload(page, [file("notice.md", text)])
    settle(page)
    visit(page, "Summary")
    page.locator(".aside", has_text="Boil").get_by_role("button", name="Pin").click()
    expect(page.locator(".card", has_text="Pinned")).to_contain_text("Boil all tap water")
