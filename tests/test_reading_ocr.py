"""Scans, with and without the ocr extra."""

import pypdfium2
import pytest
from test_reading import CASES
from test_reading_formats import A, B, body, column, opened, pdf, saved

from casum.errors import InputError
from casum.reading.formats import pdf_ocr

SCAN = (CASES / "inputs" / "letter.pdf").read_bytes()


def half_scanned():
    file = pypdfium2.PdfDocument(pdf(column([A])).encode())
    file.import_pages(pypdfium2.PdfDocument(SCAN))
    return saved(file)


@pytest.mark.skipif(not pdf_ocr.is_installed(), reason="the ocr extra is not installed")
def test_a_scanned_page_is_read_and_marked():
    topic = opened("a.pdf", half_scanned())
    assert body(topic)[:2] == [A, "The allotment society has a waiting list of 140 people."]
    (document,) = topic.documents
    assert {(document.page(b.start), b.recognised) for b in document.blocks} == {
        (1, False),
        (2, True),
    }
    assert not topic.skipped


def test_without_the_extra_a_scan_names_it(monkeypatch):
    monkeypatch.setattr(pdf_ocr, "is_installed", lambda: False)
    with pytest.raises(InputError, match="ocr extra"):
        opened("a.pdf", SCAN)
    assert [each.name for each in opened("a.pdf", half_scanned()).skipped] == ["a.pdf, page 2"]


def test_another_programs_ocr_is_marked_too():
    (document,) = opened("a.pdf", pdf(column([A, B])).replace("BT ", "BT 3 Tr ")).documents
    assert all(block.recognised for block in document.blocks)
