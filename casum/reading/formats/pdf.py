"""A PDF's running text, with its lines, columns and pages rejoined into paragraphs."""

import dataclasses
import itertools
import re
import statistics
import threading
from collections import Counter, defaultdict
from collections.abc import Iterator

import pypdfium2
import pypdfium2.raw as pdfium

from casum import limits
from casum.document import Block, BlockKind, DateSource, Document, Skipped
from casum.errors import InputError
from casum.reading.content import Content, Found
from casum.reading.dates import find_stamp
from casum.reading.files import damaged
from casum.reading.formats import pdf_ocr
from casum.reading.formats.pdf_lines import Line, page_lines
from casum.reading.head import is_date_line, is_release_line
from casum.reading.hyphens import PAGE_BREAK, mend_hyphens
from casum.reading.layout import BULLET, is_finished
from casum.reading.passages import Passage, join_passages
from casum.reading.transcripts import label_at

_PAGE_NUMBER = re.compile(
    r"\W*(?:\d{1,4}|[ivx]{1,6})\W*\Z|.*\bpage \d|.*\b\d+ ?(?:/|of) ?\d+\Z", re.I
)
_CAPTION = re.compile(r"(?:fig(?:ure|\.)|table|photo|chart) ?\d*(?:\.\d+)?[:.] ", re.IGNORECASE)
_PARAGRAPH_END = "\x1e"  # no line holds one
_SCANNED = (
    "no text layer, as in a scan or a picture. To have it read by OCR, install casum's ocr extra."
)
_UNREADABLE = "no text layer, and OCR finds no words in its pictures. Scan it again more clearly."
_NO_TITLE = re.compile(r"(?:table of )?contents|abstract|introduction", re.IGNORECASE)

_lock = threading.Lock()  # PDFium is not thread-safe, and the app's sessions are threads

Paragraph = list[Line]
_Kept = list[tuple[BlockKind, str | None, Paragraph]]
"""Each paragraph, after its kind and any reason for leaving it out."""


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
    cause = _UNREADABLE if pdf_ocr.is_installed() else _SCANNED
    if only_stamps or not any(pages):
        raise InputError(f"it has {cause}")
    scans = [number for number in pictures if not pages[number - 1]]
    typed = [page for page in pages if not any(line.recognised for line in page)]
    size = _usual_size(typed if any(typed) else pages)
    pages = [_scaled(page, size) if page and page[0].recognised else page for page in pages]
    lines, margins = _apart_from_margins([[ln for ln in p if not ln.inset] for p in pages], size)
    paragraphs = list(_paragraphs(lines, size))
    headings = [each for each in paragraphs[:10] if each[0].size > 1.1 * size and not each[0].page]
    headings = [each for each in headings if _could_be_title(each[0].text)]
    title = max(headings, key=lambda each: round(each[0].size), default=[])
    body, asides = _body(paragraphs, size, title)
    insets = ([line for line in page if line.inset] for page in pages)
    asides += [(BlockKind.NOTE, "outside the flow of the text", each) for each in insets if each]
    asides += [(BlockKind.FURNITURE, "a running header or footer", [line]) for line in margins]
    text, starts, blocks = _joined(_interleaved(body, asides))
    headline = " ".join(line.text for line in title) or None
    found: list[Document | Skipped] = [
        Document(name, text, headline, stamp, starts, blocks, DateSource.CREATED)
    ]
    if scans:
        numbers = ", ".join(map(str, scans[:10])) + ", …" * (len(scans) > 10)
        found.append(Skipped(f"{name}, page {numbers}", f"there is {cause}"))
    return found


def _usual_size(pages: list[list[Line]]) -> float:
    sizes: Counter[float] = Counter()
    for line in itertools.chain(*pages):
        sizes[round(line.size, 1)] += len(line.text)
    return sizes.most_common(1)[0][0] or 1


def _scaled(page: list[Line], size: float) -> list[Line]:
    """OCR measures type roughly, so whatever is near a page's usual size is the body's."""
    usual = _usual_size([page])
    return [
        dataclasses.replace(line, size=size * (1 if 0.8 < scale < 1.45 else scale))
        for line in page
        for scale in [line.size / usual]
    ]


def _could_be_title(line: str) -> bool:
    return not is_release_line(line) and not _NO_TITLE.fullmatch(line)


def _load(name: str, data: bytes) -> tuple[list[list[Line]], list[int], str | None]:
    """Each page's lines, the pages with a picture and hardly a word, and the day it was made."""
    pages, pictures, count = [], [], 0
    try:
        with _lock, pypdfium2.PdfDocument(data) as file:
            for number, page in enumerate(file):
                pages.append(page_lines(page, number))
                bare = sum(len(line.text) for line in pages[-1]) < 80
                if bare and any(page.get_objects([pdfium.FPDF_PAGEOBJ_IMAGE])):
                    seen = pdf_ocr.recognised_lines(page, number) if pdf_ocr.is_installed() else []
                    if sum(len(ln.text) for ln in seen) > 20 + sum(
                        len(ln.text) for ln in pages[-1]
                    ):
                        pages[-1] = seen
                    else:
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


def _apart_from_margins(pages: list[list[Line]], size: float) -> tuple[list[Line], list[Line]]:
    """The lines that are not running headers, footers or page numbers, and one of each that are."""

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
        return repeats[pattern(line)] > 1 or _looks_like_margin(line, size)

    kept: list[Line] = []
    running: dict[tuple[str, int], Line] = {}
    for line in itertools.chain(*pages):
        if not is_running(line):
            kept.append(line)
        elif any(map(str.isalpha, line.text)):
            running.setdefault(pattern(line), line)
    return kept, list(running.values())


def _looks_like_margin(line: Line, size: float) -> bool:
    """Whether a line at a page's edge is a header or a footer, though no other page has it."""
    if line.size < 0.95 * size or line.pieces > 1:
        return True
    if is_finished(line.text):
        return False
    label = not line.text[0].islower() and len(line.text) <= 60 and line.size < 1.1 * size
    return bool(_PAGE_NUMBER.match(line.text)) or (label and line.margin < 0.08)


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
    """Whether `line` starts a new paragraph. `edge` is where a full line of its column ends."""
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
    if label_at(line.text) and (finished or above.text.endswith(("—", "]"))):
        return True
    room = edge - above.right - (len(line.text.split()[0]) + 1) * 0.6 * line.size
    short = room > (0.15 if finished else 0.25) * (edge - above.left)
    indented = (
        finished and line.left > above.left + 0.8 * line.size and not BULLET.match(above.text)
    )
    return short or indented or (above.bold != line.bold and (finished or room > 0))


def _body(paragraphs: list[Paragraph], size: float, title: Paragraph) -> tuple[_Kept, _Kept]:
    """The prose and headings with their sentences made whole, and the asides that broke them."""
    last_full_size = {
        (each[0].page, each[0].column): each[0].y
        for each in paragraphs
        if each[0].size > 0.92 * size and each is not title
    }
    body: _Kept = []
    asides: _Kept = []
    flowing: Paragraph = []  # the last paragraph in the body's own type
    for paragraph in paragraphs:
        first, text = paragraph[0], " ".join(line.text for line in paragraph)
        scale = max(line.size for line in paragraph) / size
        if paragraph is not title and first.is_table_row:
            reason = "a table of contents" if first.is_contents else None
            asides.append((BlockKind.TABLE, reason, paragraph))
        elif paragraph is not title and _CAPTION.match(text):
            asides.append((BlockKind.CAPTION, None, paragraph))
        elif paragraph is title or (text.endswith("?") and all(line.bold for line in paragraph)):
            body.append((BlockKind.HEADING, None, paragraph))
        elif not 0.92 < scale < 1.1:
            at_foot = first.y > last_full_size.get((first.page, first.column), first.y)
            if kind := _kind_in_other_type(text, first.page, scale > 1, at_foot):
                body.append((kind, None, paragraph))
            else:
                reason = "in large type" if scale > 1 else "in small type"
                asides.append((BlockKind.NOTE, reason, paragraph))
        elif flowing and _resumes(flowing[-1], first):
            flowing += paragraph
        else:
            body.append((BlockKind.PARAGRAPH, None, flowing := paragraph))
    return body, asides


def _interleaved(body: _Kept, asides: _Kept) -> _Kept:
    """Each page's asides after the last paragraph that ends on it, so that they are on it too."""
    last_pages = itertools.accumulate((paragraph[-1].page for _, _, paragraph in body), max)
    placed = [*zip(last_pages, body, strict=True), *((each[2][0].page, each) for each in asides)]
    return [each for _, each in sorted(placed, key=lambda pair: pair[0])]


def _kind_in_other_type(text: str, page: int, larger: bool, at_foot: bool) -> BlockKind | None:
    """What a paragraph in large or small type is. None for a pull quote, a label or a footnote."""
    if is_date_line(text) and not page:
        return BlockKind.PARAGRAPH
    if not larger:
        prose = not at_foot and is_finished(text) and len(text.split()) > 15
        return BlockKind.PARAGRAPH if prose else None
    if text.rstrip('"”’').endswith(".") and len(text.split()) > 7:
        return BlockKind.PARAGRAPH
    worded = sum(map(str.isalpha, text)) > 2 and not text.startswith(('"', "“"))
    return BlockKind.HEADING if worded and len(text) <= 200 and not text[0].islower() else None


def _resumes(above: Line, line: Line) -> bool:
    """Whether `line` carries on a sentence that broke off with the line `above`."""
    if BULLET.match(line.text) or above.text.endswith(":") or label_at(line.text):
        return False
    if line.text[0].islower():
        return not is_finished(above.text) or above.page != line.page
    moved = (above.page, above.column) != (line.page, line.column)
    filled = above.right - above.left > 0.75 * (line.right - line.left) and len(above.text) > 20
    # Whether "Dr." ended a sentence is for the sentence splitter to say.
    open_ended = not is_finished(above.text) or re.search(r"\b[A-Z]\w{0,3}\.\Z", above.text)
    return moved and filled and bool(open_ended) and above.bold == line.bold


def _joined(body: _Kept) -> tuple[str, tuple[int, ...], tuple[Block, ...]]:
    """The text, the offset at which each page starts, and the blocks."""
    pieces, page = [], 0
    for _, _, paragraph in body:
        for line in paragraph:
            ending = "\n" if line.text.endswith("-") else " "
            ending = _PARAGRAPH_END if line is paragraph[-1] else ending
            pieces += [PAGE_BREAK * (line.page - page), line.text, ending]
            page = max(page, line.page)
    # Hyphens are mended all at once, as the whole document's spelling decides them.
    texts = mend_hyphens("".join(pieces)).replace("-\n", "- ").split(_PARAGRAPH_END)[:-1]
    text, blocks = join_passages(
        Passage(words.replace(PAGE_BREAK, ""), kind, reason=why, recognised=lines[0].recognised)
        for (kind, why, lines), words in zip(body, texts, strict=True)
    )
    sheets = "\n\n".join(texts).split(PAGE_BREAK)
    return text, (0, *itertools.accumulate(map(len, sheets[:-1]))), blocks
