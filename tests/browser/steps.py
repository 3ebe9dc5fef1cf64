"""What a user does in the app."""

from playwright.sync_api import expect

from casum.ui.locations import SAMPLES

HAITI = SAMPLES / "haiti-earthquake"
PAGES = ("Documents", "Train", "Summary", "Ask", "Attention", "Words", "Compare", "Export")


def settle(page):
    """Wait until a result is on the page and nothing is being drawn."""
    expect(page.get_by_text("summary of")).to_be_visible()
    expect(page.locator('[data-test-script-state="notRunning"]')).to_be_attached()
    expect(page.locator('[data-stale="true"]')).to_have_count(0)


def visit(page, name):
    page.locator(".st-key-links").get_by_role("link", name=name).click()
    expect(page).to_have_title(f"{name} · casum")
    settle(page)


def upload(page, files):
    page.locator("input[type=file]").first.set_input_files(files)


def open_sample(page, name="Haiti Earthquake"):
    page.get_by_role("button", name=name).click()
    settle(page)
    return page


def download(page, extension):
    visit(page, "Export")
    with page.expect_download() as event:
        page.get_by_role("button", name=f"Download .{extension}").click()
    return event.value


def slider(page, label):
    return page.get_by_role("slider", name=label)


def card(page, sentence):
    return page.locator(f'.card[data-on="{sentence}"]')


def file(name, text):
    return {"name": name, "mimeType": "text/plain", "buffer": text.encode()}


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def pick(page, label, option):
    page.get_by_role("combobox", name=label).click()
    page.get_by_role("option", name=option, exact=True).click()


def pin_last(page):
    sentence = page.locator(".card").last.get_attribute("data-on")
    card(page, sentence).get_by_role("button", name="Pin").click()
    expect(card(page, sentence)).to_contain_text("Pinned")
    settle(page)
    return sentence


def only_project(library):
    [listing] = library.listings()
    return library.get(listing.id)
