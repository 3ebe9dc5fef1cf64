"""The lines on a scanned page, recognised by RapidOCR if the `ocr` extra is installed."""

import functools
import importlib.util
import statistics
from typing import Any

import pypdfium2

from casum.reading.formats.pdf_lines import Line, in_reading_order
from casum.reading.plain import tidy

_PIXELS = 2_000
"""Along a page's longer side, which is about 170 to the inch."""


def is_installed() -> bool:
    return all(map(importlib.util.find_spec, ("rapidocr", "onnxruntime")))


def recognised_lines(page: pypdfium2.PdfPage, number: int) -> list[Line]:
    """As `page_lines` gives them for a page of text."""
    scale, height = _PIXELS / max(*page.get_size(), 1), page.get_height()
    found = _engine()(page.render(scale=scale).to_numpy())
    if not getattr(found, "txts", None):
        return []
    boxes = found.boxes / scale  # the corners, clockwise from the top left
    sizes = [float(box[3, 1] - box[0, 1] + box[2, 1] - box[1, 1]) * 0.4 for box in boxes]
    usual = statistics.median(sizes)
    lines = []
    for words, box, size in zip(found.txts, boxes, sizes, strict=True):
        left, right, y = float(box[0, 0]), float(box[1, 0]), float(box[:, 1].mean())
        size = size if size > 1.45 * usual else usual  # a box's height depends on its letters
        if text := tidy(words).strip():
            margin = min(y, height - y) / height
            lines.append(Line(text, left, right, y, size, False, number, margin, recognised=True))
    return in_reading_order(lines)


@functools.cache
def _engine() -> Any:
    """Its default models are in its wheel, so nothing is downloaded."""
    from rapidocr import RapidOCR

    return RapidOCR(params={"Global.log_level": "error"})
