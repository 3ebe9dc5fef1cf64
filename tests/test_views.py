import dataclasses
import re

import lxml.html
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import casum
from casum.analysis.labels import sentences_with
from casum.salience.salience import Epoch
from casum.selection.summary import Removal, SummarySentence
from casum.ui.locations import SAMPLES
from casum.views import comparison, figures, markup, measures, terms
from casum.views.passage import passage


@pytest.fixture(scope="module")
def result():
    return casum.summarize(SAMPLES / "haiti-earthquake")


def parsed(html):
    return lxml.html.fragment_fromstring(html, create_parent=True)


@given(st.integers(3, 6000), st.data())
def test_a_lone_peak_stays_in_sight_at_any_size_and_zoom(size, data):
    first = data.draw(st.integers(0, size - 1))
    peak = data.draw(st.integers(first, size - 1))
    attention = np.zeros((3, size))
    attention[1, peak] = 1
    grid = measures.columns(attention, range(first, size))
    column = (peak - first) // grid.step
    assert grid.shades.shape[1] <= measures.MOST_COLUMNS
    assert (grid.strongest[column], grid.shades[1, column]) == (peak, 1)
    assert grid.strongest.max() < size


def test_nearly_flat_attention_looks_flat_and_the_scale_is_in_multiples_of_even(result):
    size = len(result.sentences)
    flat = np.random.default_rng(0).uniform(0.98, 1.02, (5, size)) / size
    grid = measures.columns(flat, range(size))
    assert np.ptp(grid.shades) < 0.02 and grid.shades.max() < 0.4
    assert grid.shades * grid.full == pytest.approx(flat * size)
    bar = figures.heatmap(result, flat, range(size), 0).data[0].colorbar
    assert bar.ticktext == ("0", "1× (even)", "3.0× or more")
    assert bar.tickvals == pytest.approx((0, 1 / 3, 1))


def test_the_reader_shows_a_documents_text_and_why_some_is_left_out(result):
    for index, sentences in measures.document_ranges(result).items():
        document = result.documents[index]
        html = parsed(passage(result, sentences, sentences.start))
        reasons = [block.reason or block.kind for block in document.blocks if not block.is_prose]
        assert reasons and [each.text for each in html.find_class("reason")] == reasons
        for each in html.find_class("reason") + html.find_class("tool"):
            each.drop_tree()
        assert html.text_content().split() == document.text.split()


def test_a_term_shown_as_a_name_is_in_every_sentence_listed_for_it(result):
    names = [term for term in result.terms if " " in term.term]
    assert "Dominican Republic" in [term.term for term in names]
    for term in names:
        whole = re.compile(rf"{re.escape(term.term)}\b")
        holders = [i for i, text in enumerate(result.topic.texts) if whole.search(text)]
        assert sentences_with(result.topic, term.stems) == holders


def test_shares_add_up_and_go_to_the_summarys_documents(result):
    by_document = measures.document_shares(result)
    cited = {result.sentences[line.sentence].document for line in result.summary}
    assert set(np.flatnonzero(by_document)) == cited
    assert by_document.sum() == pytest.approx(1) == measures.theme_shares(result).sum()


def test_the_heatmap_marks_boundaries_and_chosen_sentences(result):
    figure = figures.heatmap(result, result.salience.attention, range(len(result.sentences)), 0)
    assert len(figure.layout.shapes) == len(result.documents) - 1
    assert list(figure.data[2].customdata) == [line.sentence for line in result.summary]


def test_labels_and_hovers_are_escaped():
    text = "The <b>crane</b> lifted the ship. The <b>crane</b> then left the ship."
    small = casum.summarize([casum.Document("<i>a</i>", text)], pinned=[0])
    rows = figures.topic_rows([("<i>topic</i>", small)])
    assert rows.layout.yaxis.ticktext == ("&lt;i&gt;topic&lt;/i&gt;",)
    assert "<i>" not in (hover := rows.data[0].hovertext[0][0])
    assert "&lt;b&gt;crane" in hover


def test_a_long_loss_curve_is_thinned_and_keeps_its_ends():
    epochs = [Epoch(n, 1 / n, 0.01, 0.5, 0.5, "cpu") for n in range(1, 100_001)]
    reconstruction, sparsity = figures.loss_curves(epochs).data
    assert len(reconstruction.x) <= 401
    assert (reconstruction.y[0], reconstruction.y[-1], sparsity.y[0]) == (1, 1e-5, 0.01)


def test_brackets_show_each_removal_in_place_with_its_reason():
    text = "But the crane,\nwhich is <new>, lifted the ship."
    result = casum.summarize([casum.Document("a", text)], pinned=[0])
    removed = (Removal((13, 30), "aside"), Removal((0, 4), "linking word"))
    line = SummarySentence(0, "The crane lifted the ship.", ((4, 13), (30, len(text))), removed)
    shown = parsed(markup.bracketed(result, line)).text_content()
    assert shown == "[But]linking word the crane[,\nwhich is <new>,]aside lifted the ship."


def test_a_passage_is_its_documents_text(result):
    for index, sentences in measures.document_ranges(result).items():
        html = parsed(markup.passage(result, sentences))
        assert html.text_content().split() == result.documents[index].text.split()


def test_a_term_is_marked_in_each_of_its_sentences(result):
    term = result.terms[0]
    quotes = parsed(terms.occurrences(result, term, sentences_with(result.topic, term.stems)))
    assert quotes.find_class("quote")
    for quote in quotes.find_class("quote"):
        assert quote.findall(".//mark")
        assert quote[0].text_content() == result.topic.texts[int(quote.get("data-on"))]


def test_a_comparison_marks_missing_sentences_and_words(result):
    first, _, *rest = result.summary
    *words, last = first.text.split()
    shorter = dataclasses.replace(first, text=" ".join(words))
    composed = dataclasses.replace(result.composed, sentences=(shorter, *rest))
    html = parsed(comparison.against(result, dataclasses.replace(result, composed=composed)))
    assert [card[0].text for card in html.find_class("only")] == [result.summary[1].text]
    assert [mark.text for mark in html.findall(".//mark")] == [last]
