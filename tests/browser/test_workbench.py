"""The app as its users meet it. No test depends on which sentences get picked."""

from playwright.sync_api import expect

import casum
from casum.views.exports import export

from .steps import HAITI, PAGES, card, download, open_sample, settle, slider, upload, visit


def epoch_beyond(page, number):
    """Wait until the Train page reports a later epoch of the long run, and return it."""
    return page.wait_for_function(
        """number => {
            const shown = document.body.innerText.match(/([\\d,]+) of 100,000/);
            const epoch = shown ? Number(shown[1].replaceAll(",", "")) : 0;
            return epoch > number && epoch;
        }""",
        arg=number,
    ).json_value()


def test_from_upload_to_a_reopened_export(new_page, tmp_path):
    page = new_page()
    upload(page, sorted(HAITI.glob("docs/*")))
    expect(page.get_by_text("10 documents ·")).to_be_visible()
    visit(page, "Summary")

    last = page.locator(".card").last
    sentence = last.get_attribute("data-on")
    last.locator(".cite").click()
    expect(page.locator(".sentence.opened")).to_have_attribute("id", f"s{sentence}")
    expect(page.get_by_text("Said elsewhere")).to_be_visible()

    card(page, sentence).get_by_role("button", name="Pin").click()
    expect(card(page, sentence)).to_contain_text("Pinned")
    slider(page, "Length in words").press("ArrowLeft")
    expect(page.get_by_text("of 245 words")).to_be_visible()

    page.reload()
    expect(page.get_by_text("of 245 words")).to_be_visible()
    expect(card(page, sentence)).to_contain_text("Pinned")

    download(page, "json").save_as(saved := tmp_path / "kept.json")
    result = casum.Result.from_json(saved.read_bytes())
    assert result.settings == casum.Settings(words=245)
    assert result.choices.pinned == (result.place(int(sentence)),)
    assert int(sentence) in [line.sentence for line in result.summary]
    assert download(page, "docx").path().read_bytes() == export(result, "docx")

    other = new_page()
    expect(other.get_by_text("Or open a sample")).to_be_visible()
    upload(other, saved)
    expect(other.get_by_text("of 245 words")).to_be_visible()
    visit(other, "Summary")
    expect(card(other, sentence)).to_contain_text("Pinned")
    expect(other.locator(".card")).to_have_count(len(result.summary))


def test_a_long_run_is_live_outlasts_touches_and_stops(new_page):
    page = open_sample(new_page("/train"))
    epochs = page.get_by_role("spinbutton", name="Epochs")
    epochs.fill("100000")
    epochs.press("Enter")
    seen = epoch_beyond(page, 0)
    page.wait_for_function(
        "seen => document.querySelector('.js-plotly-plot')?.data?.[0].x.at(-1) > seen + 20",
        arg=seen,
    )

    slider(page, "Length in words").press("ArrowLeft")
    expect(page.get_by_text("Your changes will apply when this run ends")).to_be_visible()
    page.locator(".st-key-links").get_by_role("link", name="Summary").click()
    expect(page.get_by_text("Training: epoch")).to_be_visible()
    expect(page.get_by_role("alert")).to_contain_text("made with Length in words: 250 · Epochs: 20")
    seen = epoch_beyond(page, seen)
    page.reload()
    epoch_beyond(page, seen)

    page.get_by_role("button", name="Stop").last.click()
    expect(page.get_by_text("of 245 words · default settings")).to_be_visible()
    expect(page.get_by_text("Training: epoch")).to_have_count(0)
    expect(page.locator(".card").first).to_be_visible()


def test_a_heatmap_click_opens_its_sentence_and_a_term_lists_its_own(new_page):
    page = open_sample(new_page("/attention"))
    columns = page.locator(".st-key-heatmap .barlayer .point")
    expect(columns.nth(60)).to_be_attached()
    box = columns.nth(60).bounding_box()
    middle = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.move(*middle)
    hover = page.locator(".st-key-heatmap .hovertext tspan.line").nth(1).text_content()
    page.mouse.click(*middle)
    expect(page.locator(".sentence.opened")).to_have_attribute("id", "s60")
    expect(page.locator(".sentence.opened")).to_contain_text(hover)

    visit(page, "Words")
    term = page.locator("button.name").nth(3)
    term.click()
    expect(page.get_by_text(f"“{term.inner_text()}” in")).to_be_visible()
    quote = page.locator(".quote:has(mark)").first
    sentence = quote.get_attribute("data-on")
    quote.click()
    expect(page.locator(".sentence.opened")).to_have_attribute("id", f"s{sentence}")


def test_pasted_text_shows_a_removal_that_can_be_restored(new_page):
    page = new_page()
    page.get_by_role("tab", name="Paste text").click()
    text = "Meanwhile, the harbour board of Leith bought a new crane for the northern quay."
    page.get_by_role("textbox", name="One document").fill(text)
    page.get_by_role("button", name="Add the text").click()
    page.get_by_role("button", name="Read the summary").click()
    expect(page.locator(".removed").first).to_have_text("[Meanwhile,]")
    page.locator("button.reason").first.click()
    expect(card(page, 0)).to_contain_text("Restored")
    expect(card(page, 0)).to_contain_text("Meanwhile, the harbour")


def test_excluding_a_sentence_and_leaving_out_a_document(new_page):
    page = open_sample(new_page())
    other = page.locator(".card:has([data-do=exclude])").first
    excluded = other.get_attribute("data-on")
    other.get_by_role("button", name="Exclude").click()
    expect(card(page, excluded)).to_contain_text("Excluded")
    expect(page.get_by_text("Your choices that are not in the summary")).to_be_visible()

    visit(page, "Documents")
    expect(page.get_by_test_id("glide-cell-0-0")).to_be_attached()
    for documents in (9, 10, 9):
        # The first row's tick box. The table is a canvas, so it is found by its place.
        page.locator(".stDataFrame .dvn-scroller").click(position={"x": 25, "y": 52}, delay=100)
        expect(page.get_by_text(f"{documents} documents ·")).to_be_visible()
        settle(page)
    assert b"M0060" not in download(page, "json").path().read_bytes()


def test_markup_in_names_and_text_stays_text_on_every_page(new_page, tmp_path):
    name = "![x](x.png) <img src=x.png> $a$ *b*.txt"
    text = (
        "Harbour <img src=x.png> report\n\n"
        "The harbour board paid $5 and $6 for the <img src=x.png> crane on Monday. "
        "The harbour crane lifted ![x](x.png) forty containers from the ship on Tuesday.\n"
    )
    files = [
        {"name": name, "mimeType": "text/plain", "buffer": text.encode()},
        {"name": f"empty {name}", "mimeType": "text/plain", "buffer": b" "},
    ]
    page = new_page()
    upload(page, files[1:])
    expect(page.get_by_role("alert")).to_contain_text(f"empty {name}")
    upload(page, files)
    expect(page.locator(".skipped")).to_contain_text(f"empty {name}")
    for each in PAGES:
        visit(page, each)
        expect(page.locator('img[src*="x.png"], .katex, .stException')).to_have_count(0)
    visit(page, "Summary")
    expect(page.locator(".card .source").first).to_contain_text(name)

    download(page, "html").save_as(report := tmp_path / "report.html")
    page.goto(report.as_uri())
    page.locator("a.prose").first.click()
    expect(page.locator(".sentence:target")).to_contain_text("x.png")
    expect(page.locator("img")).to_have_count(0)
