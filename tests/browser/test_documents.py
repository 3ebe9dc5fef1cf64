"""Topics in tabs, and files that are added, replaced, refused and removed."""

import time

from playwright.sync_api import expect

from .steps import card, file, only_project, open_sample, pick, press, settle, upload, visit

CRANE = "The harbour board bought a new crane on Monday. The crane lifts forty containers an hour."
FERRY = "A ferry sank in the harbour on Friday. Divers searched the wreck for two days."
COMMENTS = [
    "The delivery was quick and the parcel arrived in good condition.",
    "The battery runs out after a single hour of ordinary use.",
    "Support answered my question politely on the very same day.",
]


def table(name, *rows, header="id,comment"):
    return file(name, "\n".join([header, *(f"{n},{row}" for n, row in enumerate(rows))]))


def outcome(page):
    return page.locator(".st-key-outcome")


def double_click_slowly(page, target):
    """Two clicks that the browser dates 450 ms apart, however busy the machine is."""
    target.scroll_into_view_if_needed()
    box, mouse = target.bounding_box(), page.context.new_cdp_session(page)
    at = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    start = time.time()
    for delay in (0, 0.45):
        for kind in ("mousePressed", "mouseReleased"):
            event = {"type": kind, "button": "left", "clickCount": 1, "timestamp": start + delay}
            mouse.send("Input.dispatchMouseEvent", event | at)
        yield


def test_each_tab_has_its_own_topic(new_page, library):
    first = open_sample(new_page())
    visit(first, "Documents")
    second = first.context.new_page()
    second.goto(first.url)
    press(second, "All topics")
    open_sample(second, "London Bombings")
    upload(first, [file("crane.txt", CRANE)])
    expect(first.get_by_text("11 documents")).to_be_visible()
    sizes = {each.name: each.documents for each in library.listings()}
    assert sizes == {"Haiti Earthquake": 11, "London Bombings": 10}
    second.reload()
    expect(second.locator("h1.topic")).to_have_text("London Bombings")
    pick(second, "Topic", "Haiti Earthquake")
    expect(second.get_by_text("11 documents")).to_be_visible()


def test_a_double_click_acts_once(new_page, library):
    page = open_sample(new_page())
    for _ in double_click_slowly(page, page.get_by_role("button", name="Exclude").first):
        expect(page.get_by_text("Your choices that are not in the summary")).to_be_visible()
        settle(page)
    visit(page, "Documents")
    assert len(only_project(library).choices.excluded) == 1

    press(page, "All topics")
    open_sample(page, "London Bombings")
    page.get_by_role("button", name="Delete").click()
    page.get_by_role("button", name="Delete this topic").dblclick()
    expect(outcome(page)).to_contain_text("Deleted “London Bombings”")
    assert only_project(library).name == "Haiti Earthquake"


def test_a_newer_table_replaces_the_old_and_keeps_its_pins(new_page, library):
    page = new_page()
    upload(page, [table("comments.csv", *COMMENTS), file("crane.txt", CRANE)])
    settle(page)
    visit(page, "Summary")
    battery = page.locator(".card", has_text="battery")
    battery.get_by_role("button", name="Pin").click()
    expect(battery).to_contain_text("Pinned")
    expect(battery).to_contain_text("comments.csv, row 3")

    visit(page, "Documents")
    newer = ["The screen cracked within the first week.", "The price was fair for this phone."]
    upload(page, [table("comments.csv", *newer, *COMMENTS)])
    expect(outcome(page)).to_contain_text("Replaced comments.csv")
    expect(page.get_by_text("6 documents")).to_be_visible()
    visit(page, "Summary")
    expect(battery).to_contain_text("comments.csv, row 5")
    expect(battery).to_contain_text("Pinned")

    visit(page, "Documents")
    page.get_by_role("button", name="Remove files").click()
    pick(page, "Files to remove", "comments.csv")
    remove = page.get_by_role("button", name="Remove them")
    expect(remove).to_be_enabled()  # an event, unlike a click, would not wait for that
    remove.dispatch_event("click")
    expect(page.get_by_text("1 document ·")).to_be_visible()
    assert only_project(library).choices.pinned == ()


def test_a_tables_column_is_chosen_in_place(new_page, library):
    page = new_page()
    rows = [f"{a},{b}" for a, b in zip(COMMENTS, [*CRANE.split(". "), FERRY], strict=True)]
    upload(page, [table("two.csv", *rows, header="id,comment,story")])
    expect(page.locator(".skipped")).to_contain_text("Text column")
    assert "--text-column" not in page.locator("body").inner_text()
    for column, word in (("story", "harbour"), ("comment", "delivery")):
        settle(page)
        pick(page, "Text column", column)
        expect(page.get_by_test_id("glide-cell-2-0")).to_contain_text(word)
        assert len(only_project(library).documents) == 3

    press(page, "All topics")
    expect(page.get_by_text("Your projects")).to_be_visible()
    upload(page, [table("other.csv", *COMMENTS, header="id,review")])
    expect(page.locator("h1.topic")).to_have_text("other")


def test_a_bad_file_is_named_and_costs_the_good_ones_nothing(new_page, tmp_path):
    (tmp_path / "crane.txt").write_text(CRANE)
    (tmp_path / "lost.txt").write_text(FERRY)
    (tmp_path / "broken.json").write_text('{"format": 2, "settings"')
    (tmp_path / "ferry.txt").write_bytes(b"\0\1\2\3" * 50)
    with (tmp_path / "huge.txt").open("wb") as huge:
        huge.truncate(101 * 2**20)
    page = new_page()
    page.add_init_script(
        """const send = XMLHttpRequest.prototype.send;
        XMLHttpRequest.prototype.send = function (body) {
          const lost = body instanceof FormData && [...body.values()].some((f) => f.name == "lost.txt");
          lost ? this.dispatchEvent(new ProgressEvent("error")) : send.call(this, body);
        };"""  # noqa: E501
    )
    expect(page.get_by_text("Or open a sample")).to_be_visible()
    page.reload()
    upload(page, sorted(tmp_path.iterdir()))
    expect(outcome(page)).to_contain_text("Added 1 document")
    expect(outcome(page)).to_contain_text("broken.json is damaged")
    for name in ("huge.txt", "lost.txt"):
        expect(page.locator(".upload-failures")).to_contain_text(f"{name} was not uploaded")
    expect(page.locator(".skipped")).to_contain_text("ferry.txt")

    settle(page)
    upload(page, [file("ferry.txt", FERRY)])
    expect(page.get_by_text("2 documents ·")).to_be_visible()
    expect(page.locator(".skipped")).to_have_count(0)


def test_outcomes_stay_in_sight_and_refused_text_stays_in_its_box(new_page):
    page = open_sample(new_page())
    visit(page, "Documents")
    page.set_viewport_size({"width": 1280, "height": 500})
    page.get_by_role("tab", name="Paste text").click()
    box = page.get_by_role("textbox", name="One document")
    box.fill(refused := "\1\2\3\4" * 5)
    press(page, "Add the text")
    expect(outcome(page).get_by_role("alert")).to_be_in_viewport()
    expect(page.locator("h1.topic")).not_to_be_in_viewport()
    expect(box).to_have_value(refused)
    box.fill(CRANE)
    box.press("Control+Enter")
    expect(outcome(page).get_by_text("Added 1 document")).to_be_in_viewport()
    expect(box).to_have_value("")


def test_a_folder_names_its_topic_and_a_tick_hides_no_other_file(new_page, tmp_path):
    (folder := tmp_path / "Navy sailors v1.2").mkdir()
    (folder / "1.txt").write_text(CRANE)
    page = new_page()
    page.get_by_role("tab", name="A folder").click()
    page.locator("input[webkitdirectory]").set_input_files(folder)
    expect(page.locator("h1.topic")).to_have_text("Navy sailors v1.2")

    settle(page)
    page.get_by_role("tab", name="Files or a zip").click()
    upload(page, [file("2.txt", FERRY), file("11.txt", " ")])
    expect(page.get_by_text("2 documents · 1 skipped")).to_be_visible()
    settle(page)
    page.locator(".stDataFrame .dvn-scroller").click(position={"x": 25, "y": 85}, delay=100)
    expect(page.get_by_text("1 document · 1 skipped")).to_be_visible()
    visit(page, "Summary")
    expect(card(page, 0)).to_contain_text("2.txt")
