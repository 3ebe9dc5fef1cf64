"""A PDF's running text, with its lines, columns and pages rejoined into paragraphs."""

import itertools
import re
import statistics
import threading
from collections import Counter, defaultdict
from collections.abc import Iterator

import pypdfium2
import pypdfium2.raw as pdfium

from casum import limits
from casum.document import DateSource, Document, Skipped
from casum.errors import InputError
from casum.reading.content import Content, Found
from casum.reading.dates import find_stamp
from casum.reading.files import damaged
from casum.reading.formats.pdf_lines import Line, page_lines
from casum.reading.head import is_date_line
from casum.reading.hyphens import PAGE_BREAK, mend_hyphens
from casum.reading.layout import BULLET, is_finished

_PAGE_NUMBER = re.compile(
    r"\W*(?:\d{1,4}|[ivx]{1,6})\W*\Z|.*\bpage \d|.*\b\d+ ?(?:/|of) ?\d+\Z", re.I
)
_CAPTION = re.compile(r"(?:fig(?:ure|\.)|table|photo|chart) ?\d*(?:\.\d+)?[:.] ", re.IGNORECASE)
_SCANNED = "no text layer, as in a scan or a picture. Run it through OCR first."

_lock = threading.Lock()  # PDFium is not thread-safe, and the app's sessions are threads

Paragraph = list[Line]


def read(file: Content) -> Found:
    """The document, and a notice of any pages that are only pictures."""
    name, data = file.name, file.data
    if b"%%EOF" not in data[-4096:]:  # PDFium would quietly read as much as there is
        raise damaged("PDF")
    pages, pictures, stamp = _load(name, data)
    # A scanner may add its name or a page number as text.
    only_stamps = len(pictures) == len(pages) and not any(
        is_finished(line.text) for line in itertools.chain(*pages)
    )
    if only_stamps or not any(pages):
        raise InputError(f"it has {_SCANNED}")
    scans = [number for number in pictures if not pages[number - 1]]
    sizes: Counter[float] = Counter()
    for line in itertools.chain(*pages):
        sizes[round(line.size, 1)] += len(line.text)
    size = sizes.most_common(1)[0][0]
    lines = _without_margins(pages, size)
    paragraphs = list(_paragraphs(lines, size))
    headings = [each for each in paragraphs[:10] if each[0].size > 1.1 * size and not each[0].page]
    title = max(headings, key=lambda each: round(each[0].size), default=[])
    text, starts = _joined(_body([each for each in paragraphs if each is not title], size))
    headline = " ".join(line.text for line in title) or None
    found: list[Document | Skipped] = [
        Document(name, text, headline, stamp, starts, date_source=DateSource.CREATED)
    ]
    if scans:
        numbers = ", ".join(map(str, scans[:10])) + ", …" * (len(scans) > 10)
        found.append(Skipped(f"{name}, page {numbers}", f"there is {_SCANNED}"))
    return found


def _load(name: str, data: bytes) -> tuple[list[list[Line]], list[int], str | None]:
    """Each page's lines, the pages with a picture and hardly a word, and the day it was made."""
    pages, pictures, count = [], [], 0
    try:
        with _lock, pypdfium2.PdfDocument(data) as file:
            for number, page in enumerate(file):
                pages.append(page_lines(page, number))
                bare = sum(len(line.text) for line in pages[-1]) < 80
                if bare and any(page.get_objects([pdfium.FPDF_PAGEOBJ_IMAGE])):
                    pictures.append(number + 1)
                page.close()
                if (count := count + len(pages[-1])) > limits.LINES:
                    raise limits.TopicTooLarge(name, limits.LINES, "lines in a document")
            made = file.get_metadata_value("CreationDate")
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY):
            raise InputError("it is encrypted. Save a copy without its password.") from error
        raise damaged("PDF") from error
    # Midnight on New Year's Day is what programs write when they don't record the time.
    return pages, pictures, None if "0101000000" in made else find_stamp(made)


def _without_margins(pages: list[list[Line]], size: float) -> list[Line]:
    """The lines that are not running headers, footers or page numbers."""

    def pattern(line: Line) -> tuple[str, int]:
        return re.sub(r"\d+", "#", line.text), round(line.size)

    margins = [set(_marginal(lines)) for lines in pages]
    repeats = Counter(each for lines in margins for each in set(map(pattern, lines)))
    places = Counter((ln.text, round(ln.y)) for ln in itertools.chain(*pages) if ln.margin < 0.12)

    def is_running(line: Line) -> bool:
        if line not in margins[line.page]:
            return places[line.text, round(line.y)] > max(2, 0.8 * len(pages))
        if line.size > 1.2 * size and not line.page:
            return False
        fragment = line.text[0].islower() or is_finished(line.text) or len(line.text) > 60
        return bool(
            repeats[pattern(line)] > 1
            or (_PAGE_NUMBER.match(line.text) and not is_finished(line.text))
            or line.size < 0.95 * size
            or line.pieces > 1
            or (line.margin < 0.08 and not fragment and line.size < 1.1 * size)
        )

    return [line for line in itertools.chain(*pages) if not is_running(line)]


def _marginal(lines: list[Line]) -> Iterator[Line]:
    """The few lines at the top and the bottom of a page that a gap parts from the rest."""
    downwards = sorted(lines, key=lambda line: line.y)
    for inwards in (downwards, downwards[::-1]):
        for count, line in enumerate(inwards[:5], 1):
            if line.margin > 0.12 and not (count == 1 and line.text.isdigit()):
                break
            if count == len(inwards) or abs(inwards[count].y - line.y) > 1.9 * line.size:
                yield from inwards[:count]
                break


def _paragraphs(lines: list[Line], size: float) -> Iterator[Paragraph]:
    """Runs of lines in one style with nothing to part them. None crosses a column's end."""
    steps = [(b.y - a.y) / a.size for a, b in itertools.pairwise(lines) if not is_finished(a.text)]
    leading = statistics.median_low([step for step in steps if 0.8 < step < 3] or [1.2])
    edges: defaultdict[tuple[int, int], float] = defaultdict(float)
    for line in lines:
        edges[line.page, line.column] = max(edges[line.page, line.column], line.right)
    paragraph: Paragraph = []
    for line in lines:
        edge = edges[line.page, line.column]
        if len(paragraph) > 1 and _is_mid_sentence(paragraph[-1].text):
            edge = paragraph[-2].right  # a picture may narrow the column here
        if paragraph and _parts(paragraph[-1], line, size, leading, edge):
            yield paragraph
            paragraph = []
        paragraph.append(line)
    if paragraph:
        yield paragraph


def _is_mid_sentence(text: str) -> bool:
    return text[0].islower() and text.count(" ") > 3 and not is_finished(text)


def _parts(above: Line, line: Line, size: float, leading: float, edge: float) -> bool:
    step = (line.y - above.y) / max(above.size, line.size)
    if above.page != line.page or not 0 < step < 1.25 * leading or above.is_table_row:
        return True
    finished = is_finished(above.text) or above.text.endswith(":")
    resized = abs(line.size - above.size) / above.size
    heading = max(above.size, line.size) > 1.05 * size and not line.text[0].islower()
    if line.is_table_row or resized > (0.06 if finished or heading else 0.25):
        return True
    if BULLET.match(line.text) and (
        finished or not (line.text[0].isdigit() or line.text[0] in "–—")
    ):
        return True
    if line.text[0].islower():
        return False
    room = edge - above.right - (len(line.text.split()[0]) + 1) * 0.6 * line.size
    short = room > (0.15 if finished else 0.25) * (edge - above.left)
    indented = (
        finished and line.left > above.left + 0.8 * line.size and not BULLET.match(above.text)
    )
    return short or indented or (above.bold != line.bold and (finished or room > 0))


def _body(paragraphs: list[Paragraph], size: float) -> list[Paragraph]:
    """The prose, with a sentence made whole where a page, column, note or figure broke it."""
    last_full_size = {
        (each[0].page, each[0].column): each[0].y
        for each in paragraphs
        if each[0].size > 0.92 * size
    }
    body: list[Paragraph] = []
    flowing: Paragraph = []  # the last paragraph in the body's own type
    for paragraph in paragraphs:
        first, text = paragraph[0], " ".join(line.text for line in paragraph)
        own_size = max(line.size for line in paragraph)
        question = text.endswith("?") and all(line.bold for line in paragraph)
        if first.is_table_row or question or _CAPTION.match(text):
            continue
        if 0.92 * size < own_size < 1.1 * size:
            if flowing and _resumes(flowing[-1], first):
                flowing += paragraph
            else:
                body.append(flowing := paragraph)
        elif is_date_line(text) and not first.page:
            body.append(paragraph)
        elif own_size > size:
            if text.rstrip('"”’').endswith(".") and len(text.split()) > 7:
                body.append(paragraph)
        else:
            footnote = first.y > last_full_size.get((first.page, first.column), first.y)
            if not footnote and is_finished(text) and len(text.split()) > 15:
                body.append(paragraph)
    return body


def _resumes(above: Line, line: Line) -> bool:
    if BULLET.match(line.text) or above.text.endswith(":"):
        return False
    if line.text[0].islower():
        return not is_finished(above.text) or above.page != line.page
    moved = (above.page, above.column) != (line.page, line.column)
    filled = above.right - above.left > 0.75 * (line.right - line.left) and len(above.text) > 20
    # Whether "Dr." ended a sentence is for the sentence splitter to say.
    open_ended = not is_finished(above.text) or re.search(r"\b[A-Z]\w{0,3}\.\Z", above.text)
    return moved and filled and bool(open_ended) and above.bold == line.bold


def _joined(paragraphs: list[Paragraph]) -> tuple[str, tuple[int, ...]]:
    """The text, and the offset at which each page starts."""
    pieces, page = [], 0
    for paragraph in paragraphs:
        for line in paragraph:
            ending = "\n\n" if line is paragraph[-1] else "\n" if line.text.endswith("-") else " "
            pieces += [PAGE_BREAK * (line.page - page), line.text, ending]
            page = max(page, line.page)
    text = re.sub(r"-\n(?!\n)", "- ", mend_hyphens("".join(pieces))).rstrip()
    sheets = text.split(PAGE_BREAK)
    return "".join(sheets), (0, *itertools.accumulate(map(len, sheets[:-1])))
