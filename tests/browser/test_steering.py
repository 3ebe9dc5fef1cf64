"""Steering a summary, and looking into it."""

import os
import re
import shlex
import subprocess

from playwright.sync_api import expect

from casum.evaluation.benchmark import find_benchmark
from casum.evaluation.rouge import score
from casum.projects import intake
from casum.reading.sources import Upload
from casum.ui.locations import FRONTEND, SAMPLES
from casum.views.measures import columns

from .steps import card, file, only_project, open_sample, pick, settle, slider, upload, visit

LEITH = (
    "Leith news\n\nMeanwhile, the harbour board of Leith bought a new crane for the northern quay."
)


def leith(page):
    upload(page, [file("leith.txt", LEITH)])
    settle(page)
    visit(page, "Summary")
    return page


def test_undoing_a_restored_cut_keeps_the_pin(new_page):
    page = leith(new_page())
    page.get_by_role("button", name="Pin").first.click()
    expect(card(page, 0).locator(".state")).to_have_text("Pinned")
    settle(page)
    page.locator("button.reason").first.click()
    expect(card(page, 0).locator(".state")).to_have_text("Pinned · Restored")
    card(page, 0).get_by_role("button", name="Undo").press("Enter")
    expect(card(page, 0).locator(".state")).to_have_text("Pinned")
    expect(card(page, 0).locator(".removed").first).to_have_text("[Meanwhile,]")


def test_stopping_a_paper_run_keeps_a_new_length(new_page):
    page = open_sample(new_page("/train"))
    pick(page, "Preset", "paper")
    expect(page.get_by_text("Until this run ends")).to_be_visible()
    slider(page, "Length in words").press("ArrowLeft")
    expect(page.get_by_text("Your changes will apply")).to_be_visible()
    page.get_by_role("button", name="Stop").last.click()
    expect(page.get_by_text("of 245 words · default settings")).to_be_visible()


def test_the_reader_strikes_removed_words_and_greys_what_is_not_prose(new_page):
    page = leith(new_page())
    removed = page.locator(".sentence.opened del").first
    expect(removed).to_have_text("Meanwhile,")
    expect(removed).to_have_css("text-decoration-line", "line-through")
    expect(page.locator(".passage .aside")).to_contain_text("Leith news")
    expect(page.locator(".passage .aside .reason")).to_be_visible()


def test_a_source_comes_into_a_narrow_window_and_the_keyboard_reads_it(new_page):
    page = open_sample(new_page(width=600))
    expect(page.locator(".sheet")).not_to_be_in_viewport()
    page.locator(".card .prose").first.click(position={"x": 5, "y": 8})
    expect(page.locator(".sentence.opened")).to_be_in_viewport()
    settle(page)
    page.locator(".sentence").first.focus()
    page.keyboard.press("Tab")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator(".sentence").nth(2)).to_have_class(re.compile("opened"))
    expect(page.locator(".sentence").nth(2)).to_be_focused()


def test_the_sliders_say_what_they_did_and_end_where_they_stop_helping(new_page, library):
    page = leith(new_page())
    expect(page.locator(".st-key-effect-epsilon")).to_contain_text("1 cut made, saving 1 word")
    slider(page, "Compression (ε)").press("Home")
    expect(page.locator(".st-key-effect-epsilon")).to_contain_text("No cuts made")

    page = open_sample(new_page())
    left = page.locator(".st-key-effect-sparsity").get_by_text("left salient")
    before = left.inner_text()
    slider(page, "Sparsity (λs)").press("End")
    expect(page.get_by_text("Sparsity (λs): 0.15")).to_be_visible()
    expect(left).not_to_have_text(before)
    assert 10 < int(left.inner_text().split()[0]) < int(before.split()[0])
    result = library.get(library.listings()[0].id).shown.result
    assert len({result.theme_terms(theme)[0].term for theme in range(5)}) == 5


def test_a_name_lists_only_its_own_sentences_and_all_can_be_reached(new_page):
    page = open_sample(new_page("/words"))
    page.locator("button.name", has_text=re.compile("^Haiti$")).click()
    total = int(page.get_by_text("“Haiti” in").text_content().split()[2])
    expect(page.locator(".quote")).to_have_count(30)
    while (listed := page.locator(".quote").count()) < total:
        page.get_by_role("button", name="Show more").press("Enter")
        expect(page.locator(".quote")).not_to_have_count(listed)
    assert total > 30

    slider(page, "Terms to list").press("End")
    expect(page.locator("button.name")).to_have_count(40)
    names = [each for each in page.locator("button.name").all_text_contents() if " " in each]
    assert names
    for name in names:
        page.locator("button.name", has_text=name).press("Enter")
        expect(page.get_by_text(f"“{name}” in")).to_be_visible()
        assert all(name in text for text in page.locator(".quote .prose").all_text_contents())


def test_compare_scores_references_as_evaluate_does_and_lists_them(new_page, library, tmp_path):
    (refs := tmp_path / "refs").mkdir()
    # The documents' reader would take the first for a table, and drop the second's byline.
    (refs / "a.csv").write_text("Leith board,bought a crane\nfor the,northern quay\n")
    (refs / "b.txt").write_text("By Ann Lee\n\n  The harbour board bought a ﬁne crane.\n")
    (tmp_path / "empty.txt").write_text("")
    page = leith(new_page())
    visit(page, "Compare")
    upload(page, [*refs.iterdir(), tmp_path / "empty.txt"])
    expect(page.get_by_role("alert")).to_contain_text("empty.txt: it is empty")
    settle(page)
    upload(page, [refs / "b.txt"])
    expect(page.get_by_text("b.txt is a reference already")).to_be_visible()
    rows = page.locator(".st-key-references .row")
    expect(rows).to_contain_text(["a.csv", "b.txt"])

    [entry] = find_benchmark(tmp_path).entries
    scores = score(only_project(library).shown.result.text, entry.references, 250)
    expected = [f"{value:.1f}" for value in scores.values()]
    expect(page.locator(".scores tr").nth(1).locator("td")).to_have_text(expected)
    rows.first.get_by_role("button", name="Remove").click()
    expect(page.get_by_text("Overlap with 1 reference,")).to_be_visible()


def test_a_heatmap_click_heeds_its_row_and_views_outlast_the_page(new_page, library):
    names = ("haiti-earthquake", "london-bombings")
    paths = [path for name in names for path in (SAMPLES / name / "docs").iterdir()]
    project = intake.add(library, None, [Upload(p.name, p.read_bytes()) for p in paths]).project
    project.advance(patience=120)
    result = project.shown.result
    grid = columns(result.salience.attention, range(len(result.sentences)))
    column = next(c for c in range(40, 200) if grid.by_theme[0, c] != grid.by_theme[3, c])

    page = new_page("/attention")
    page.locator(".shelf button.name").click()
    settle(page)
    expect(page.get_by_text("× or more")).to_be_visible()
    for row in (0, 3):
        cells = page.locator(".st-key-heatmap .barlayer .point")
        box = cells.nth(row * grid.by_theme.shape[1] + column).bounding_box()
        middle = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        page.mouse.move(*middle)
        expect(page.locator(".st-key-heatmap .hovertext")).to_be_visible()
        page.mouse.click(*middle)
        opened = page.locator(".sentence.opened")
        expect(opened).to_have_attribute("id", f"s{grid.by_theme[row, column]}")
        settle(page)

    page.get_by_role("radio", name="Hidden").click()
    settle(page)
    slider(page, "Sentences shown").first.press("ArrowRight")
    page.wait_for_function("document.querySelector('.js-plotly-plot').layout.xaxis.range[0] > 1")
    visit(page, "Compare")
    pick(page, "With", "Method: lead")
    expect(page.locator(".card").first).to_be_visible()
    settle(page)
    page.locator(".stMain").evaluate("main => main.scrollTo(0, 400)")
    visit(page, "Attention")
    assert page.locator(".stMain").evaluate("main => main.scrollTop") == 0
    expect(page.get_by_role("radio", name="Hidden")).to_be_checked()
    expect(slider(page, "Sentences shown").first).to_have_value("2")
    visit(page, "Compare")
    expect(page.get_by_role("combobox", name="With")).to_have_value("Method: lead")


def test_the_export_pages_command_runs_in_any_folder_without_a_path(new_page, library, tmp_path):
    page = open_sample(new_page("/export"))
    command = shlex.split(page.locator("code.language-bash").first.inner_text())
    bare = os.environ | {"PATH": "", "PYTHONPATH": str(FRONTEND)}
    printed = subprocess.check_output(command, cwd=tmp_path, env=bare, text=True)
    assert printed == only_project(library).shown.result.text + "\n"
