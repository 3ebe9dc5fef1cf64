"""A PDF page's lines of text, where they stand, and the order in which a person reads them."""

import ctypes
import dataclasses
import itertools
import math
import re
import statistics
from collections import Counter
from dataclasses import dataclass

import pypdfium2
import pypdfium2.raw as pdfium

from casum.reading.layout import BULLET
from casum.reading.plain import tidy

# PDFium puts U+FFFE for a hyphen that ends a line, and no line break after it.
_LINE = re.compile(r"[^\s\ufffe\x02][^\r\n\ufffe\x02]*[\ufffe\x02]?")
_WORD = re.compile(r"\S+")
_NOTE_NUMBER = re.compile(r"(?<=[a-z]{3})\d{1,3}(?=[.,;]?\Z)|(?<=[^\d][.,;:?!”’\")])\d{1,3}\Z")
_FIGURES = re.compile(r"[\d\W]+[a-z]{0,2}")


@dataclass(frozen=True)
class Line:
    """A line of one column. Lengths are in points, and `y` runs down the page."""

    text: str
    left: float
    right: float
    y: float
    size: float
    bold: bool
    page: int
    margin: float
    """How near it is to the top or the bottom, as a share of the page's height."""
    column: int = 0
    pieces: int = 1
    """How many widely spaced parts it has."""

    @property
    def is_table_row(self) -> bool:
        """Whether it is cells side by side."""
        return self.pieces > 2 or (
            self.pieces == 2 and bool(_FIGURES.fullmatch(self.text.split()[-1]))
        )


_Placed = tuple[tuple[int, int, int], int, Line]
"""A line's place in the reading order, its column, and the line."""


class _Characters:
    """A page's characters by their index in its text, measured along their own baseline."""

    def __init__(self, page: pypdfium2.PdfPage) -> None:
        self._page = page.get_textpage()
        self._raw = self._page.raw
        self.text: str = self._page.get_text_range()
        if self.text and max(self.text) > "\uffff":  # PDFium counts such a character as two
            self.text = re.sub("[^\0-\uffff]", lambda wide: wide[0] + "\u200b", self.text)
        self._aligned = len(self.text) == self._page.count_chars()
        self._x, self._y, self._matrix = ctypes.c_double(), ctypes.c_double(), pdfium.FS_MATRIX()
        self._font = ctypes.create_string_buffer(128)

    def _index(self, at: int) -> int:
        return at if self._aligned else pdfium.FPDFText_GetCharIndexFromTextIndex(self._raw, at)

    def place(self, at: int, angle: float) -> tuple[float, float]:
        pdfium.FPDFText_GetCharOrigin(self._raw, self._index(at), self._x, self._y)
        x, y = self._x.value, self._y.value
        if not angle:
            return x, -y
        return x * math.cos(angle) + y * math.sin(angle), x * math.sin(angle) - y * math.cos(angle)

    def size_and_angle(self, at: int) -> tuple[float, float]:
        index, matrix = self._index(at), self._matrix
        pdfium.FPDFText_GetMatrix(self._raw, index, matrix)
        size = abs(pdfium.FPDFText_GetFontSize(self._raw, index)) * math.hypot(matrix.c, matrix.d)
        return size or 1, math.radians(
            round(math.degrees(math.atan2(matrix.b, matrix.a)) / 15) * 15
        )

    def is_bold(self, at: int) -> bool:
        pdfium.FPDFText_GetFontInfo(self._raw, self._index(at), self._font, len(self._font), None)
        return b"bold" in self._font.value.lower()


def page_lines(page: pypdfium2.PdfPage, number: int) -> list[Line]:
    """The page's lines from top to bottom, column by column. Slanted stamps are left out."""
    characters = _Characters(page)
    found = [
        (line, characters.size_and_angle(line.start())[1])
        for line in _LINE.finditer(characters.text)
    ]
    angles: Counter[float] = Counter()
    for line, angle in found:
        angles[angle] += len(line[0])
    if not angles:
        return []
    upright = angles.most_common(1)[0][0]
    left, bottom, right, top = page.get_bbox()
    ends = [
        x * math.sin(upright) - y * math.cos(upright) for x, y in ((left, bottom), (right, top))
    ]
    pieces = [
        piece
        for line, angle in found
        if angle == upright
        for piece in _pieces(characters, line, angle, number, (min(ends), max(ends)))
    ]
    return _in_reading_order(_without_line_numbers(pieces))


def _pieces(
    characters: _Characters, line: re.Match[str], angle: float, page: int, ends: tuple[float, float]
) -> list[Line]:
    """The line, cut wherever a gap is too wide to be a space."""
    words = list(_WORD.finditer(characters.text, *line.span()))
    starts = [characters.place(word.start(), angle) for word in words]
    lasts = [characters.place(word.end() - 1, angle)[0] for word in words]
    gaps = [start[0] - last for start, last in zip(starts[1:], lasts, strict=False)]
    size = characters.size_and_angle(words[len(words) // 2].start())[0]
    # A justified line stretches all its spaces alike.
    wide = min(4 * size, max(2 * size, 1.8 * statistics.median(gaps))) if gaps else 0
    marked = bool(BULLET.fullmatch(f"{words[0][0]} "))  # the gap after a list mark parts nothing
    cuts = [n for n, gap in enumerate(gaps, 1) if n > marked and not -size < gap < wide]
    pieces = []
    for first, end in itertools.pairwise([0, *cuts, len(words)]):
        longest = max(range(first, end), key=lambda n: len(words[n][0]))
        # Several words, since one may be a name in smaller type or a large first letter.
        samples = (words[n].start() for n in (first, longest, (first + end) // 2, end - 1))
        size = sorted(characters.size_and_angle(at)[0] for at in samples)[2]
        y = starts[longest][1]
        text = " ".join(_unannotated(characters, word, size) for word in words[first:end])
        text = tidy(re.sub("[\ufffe\x02\xad]\\Z", "-", text)).strip()
        bold = all(characters.is_bold(words[n].start()) for n in (first, end - 1))
        margin = min(y - ends[0], ends[1] - y) / (ends[1] - ends[0] or 1)
        if text:
            right = lasts[end - 1] + size / 2
            pieces.append(Line(text, starts[first][0], right, y, size, bold, page, margin))
    return pieces


def _unannotated(characters: _Characters, word: re.Match[str], size: float) -> str:
    """The word without the small raised number of a footnote."""
    if word[0].isalpha() or not (note := _NOTE_NUMBER.search(word[0])):
        return word[0]
    small = characters.size_and_angle(word.start() + note.start())[0] < 0.85 * size
    return word[0][: note.start()] + word[0][note.end() :] if small else word[0]


def _without_line_numbers(pieces: list[Line]) -> list[Line]:
    """Drafts, transcripts and court papers count their lines down the left margin."""
    prose = [piece.left for piece in pieces if len(piece.text) > 25]
    edge = min(prose, default=0)
    kept = [piece for piece in pieces if not (piece.right < edge and piece.text.isdigit())]
    return kept if len(pieces) - len(kept) >= max(2, len(prose) / 6) else pieces


def _gutters(lines: list[Line]) -> list[float]:
    """The left edges of the second and later columns."""
    prose = [line for line in lines if len(line.text) > 15 and line.text.count(" ") > 1]
    gutters: list[float] = []
    for edge, count in sorted(Counter(round(line.left) for line in prose).items()):
        if count < 2 or (gutters and edge < gutters[-1] + 60):
            continue
        heights = [line.y for line in prose if round(line.left) == edge]
        top, bottom = min(heights) - 5, max(heights) + 5
        beside = sum(line.right < edge and top < line.y < bottom for line in prose)
        if beside >= 2:
            gutters.append(edge - 2)
    return gutters


def _in_reading_order(lines: list[Line]) -> list[Line]:
    gutters = _gutters(lines)
    placed, band, row, row_y, was_wide = [], 0, 0, -math.inf, False
    for line in sorted(lines, key=lambda line: line.y):
        if line.y - row_y > 0.55 * line.size:
            row, row_y = row + 1, line.y
        # A line across the columns ends those above it, and new ones start below.
        wide = any(line.left < gutter < line.right - line.size for gutter in gutters)
        band, was_wide = band + (wide != was_wide), wide
        column = 0 if wide else sum(gutter <= line.left for gutter in gutters)
        placed.append(((band, column, row), -1 if wide else column, line))
    placed.sort(key=lambda each: (each[0], each[2].left))
    placed = _without_insets(placed)
    ordered = []
    for _, group in itertools.groupby(placed, key=lambda each: each[0]):
        _, columns, pieces = zip(*group, strict=True)
        ordered.append(dataclasses.replace(_merged(list(pieces)), column=columns[0]))
    return ordered


def _without_insets(placed: list[_Placed]) -> list[_Placed]:
    """Leave out the captions and pulled quotations that a column's text flows around."""
    sizes: Counter[float] = Counter()
    for _, _, line in placed:
        sizes[line.size] += len(line.text)
    size = max(sizes, key=sizes.__getitem__, default=0)

    def is_inset(number: int) -> bool:
        _, column, line = placed[number]
        if 0.85 * size < line.size < 1.15 * size or len(line.text) < 3:  # or a large first letter
            return False
        return any(
            (own_column, other.size) == (column, size)
            and len(other.text) > 25
            and abs(other.y - line.y) < size
            and max(other.left - line.right, line.left - other.right) > size / 2
            for _, own_column, other in placed[max(0, number - 2) : number + 3]
        )

    return [each for number, each in enumerate(placed) if not is_inset(number)]


def _merged(pieces: list[Line]) -> Line:
    """One line from the pieces on one baseline, less any raised note numbers among them."""
    main = max(pieces, key=lambda piece: len(piece.text))
    pieces = [p for p in pieces if not (p.text.isdigit() and p.size < 0.85 * main.size)]
    text, apart = pieces[0].text, 1
    for before, piece in itertools.pairwise(pieces):
        text += piece.text if piece.text[0] in ".,;" else f" {piece.text}"
        apart += piece.left - before.right > 1.2 * main.size and len(before.text) > 1
    return dataclasses.replace(
        main, text=text, left=pieces[0].left, right=pieces[-1].right, pieces=apart
    )
