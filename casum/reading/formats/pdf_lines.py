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

from casum.reading.formats.notation import from_symbol_font, superscript
from casum.reading.layout import BULLET, LEADER
from casum.reading.plain import tidy

# PDFium puts U+FFFE for a hyphen that ends a line, and no line break after it.
_LINE = re.compile(r"[^\s\ufffe\x02][^\r\n\ufffe\x02]*[\ufffe\x02]?")
_WORD = re.compile(r"\S+")
_LAST_DIGIT = re.compile(r"\d(?=\D{0,3}\Z)")
_LARGE_LETTER = re.compile(r"[\"“‘]?[A-ZÀ-Þ]")
_SIGNS = re.compile(
    "[\uf0a3\uf0b0\uf0b1\uf0b3\uf0b4\uf0b9\uf0bb\uf06d]"
)  # Symbol's, and no list marks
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
    inset: bool = False
    """It is outside the flow of the text: slanted, or in a box that the text runs around."""
    recognised: bool = False

    @property
    def is_contents(self) -> bool:
        return bool(LEADER.search(self.text[-40:]))

    @property
    def is_table_row(self) -> bool:
        """Whether it is cells side by side."""
        return (
            self.is_contents
            or "." * 12 in self.text
            or self.pieces > 2
            or (self.pieces == 2 and bool(_FIGURES.fullmatch(self.text.split()[-1])))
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

    def is_invisible(self, at: int) -> bool:
        """Whether it is of the kind that OCR programs lay over a scan."""
        owner = pdfium.FPDFText_GetTextObject(self._raw, self._index(at))
        mode = pdfium.FPDFTextObj_GetTextRenderMode(owner)
        return bool(mode == pdfium.FPDF_TEXTRENDERMODE_INVISIBLE)

    def is_bold(self, at: int) -> bool:
        pdfium.FPDFText_GetFontInfo(self._raw, self._index(at), self._font, len(self._font), None)
        return b"bold" in self._font.value.lower()


def page_lines(page: pypdfium2.PdfPage, number: int) -> list[Line]:
    """The page's lines from top to bottom, column by column, and then its insets."""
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
    lines = in_reading_order(_with_first_letters(_without_line_numbers(pieces)))
    slanted = " ".join(tidy(line[0]).strip("\ufffe ") for line, angle in found if angle != upright)
    if slanted.strip():
        lines.append(Line(slanted, 0, 0, 0, 1, False, number, 0.5, inset=True))
    if characters.is_invisible(found[len(found) // 2][0].start()):
        return [dataclasses.replace(line, recognised=True) for line in lines]
    return lines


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
    first_size = characters.size_and_angle(line.start())[0]
    if (
        words[1:]
        and 1 not in cuts
        and _LARGE_LETTER.fullmatch(words[0][0])
        and first_size > 1.7 * size
    ):
        cuts.insert(0, 1)
    pieces = []
    for first, end in itertools.pairwise([0, *cuts, len(words)]):
        longest = max(range(first, end), key=lambda n: len(words[n][0]))
        # Several words, since one may be a name in smaller type or a large first letter.
        samples = (words[n].start() for n in (first, longest, (first + end) // 2, end - 1))
        size = sorted(characters.size_and_angle(at)[0] for at in samples)[2]
        y = starts[longest][1]
        text = ""
        for word in words[first:end]:
            text = _with_word(text, characters, word, y - 0.15 * size, angle)
        text = _SIGNS.sub(lambda sign: from_symbol_font(sign[0]), text)
        text = tidy(re.sub("[\ufffe\x02\xad]\\Z", "-", text)).strip()
        bold = all(characters.is_bold(words[n].start()) for n in (first, end - 1))
        margin = min(y - ends[0], ends[1] - y) / (ends[1] - ends[0] or 1)
        if text:
            right = lasts[end - 1] + size / 2
            pieces.append(Line(text, starts[first][0], right, y, size, bold, page, margin))
    return pieces


def _with_word(
    text: str, characters: _Characters, word: re.Match[str], raised: float, angle: float
) -> str:
    """`text` and its next word, in which digits above the height `raised` are a power or a note."""
    if word[0].isalpha() or not (digit := _LAST_DIGIT.search(word[0])):
        return f"{text} {word[0]}"
    start = end = digit.end()
    while start and characters.place(word.start() + start - 1, angle)[1] < raised:
        start -= 1
    if start == end:
        return f"{text} {word[0]}"
    text = f"{text} {word[0][:start]}".rstrip()
    return text + superscript(word[0][start:end], text or " ") + word[0][end:]


def _with_first_letters(pieces: list[Line]) -> list[Line]:
    """Join a paragraph's large first letter to the top line beside it."""
    for letter in [each for each in pieces if _LARGE_LETTER.fullmatch(each.text)][:20]:
        beside = [
            each
            for each in pieces
            if 1.7 * each.size < letter.size
            and -each.size / 2 < letter.y - each.y < 0.8 * letter.size
            and 0 < each.left - letter.left < 1.3 * letter.size * len(letter.text)
        ]
        if not beside:
            continue
        top = min(beside, key=lambda each: each.y)
        # "A" and "I" are words too, if what follows them is one that the page has elsewhere.
        words = re.findall(r"\w+", " ".join(each.text for each in pieces).lower())
        rest = top.text.split()[0].lower()
        apart = letter.text[-1] in "AI" and len(rest) > 1 and words.count(rest) > 1
        text = letter.text + " " * apart + top.text
        joined = dataclasses.replace(top, text=text, left=letter.left)
        pieces = [joined if each is top else each for each in pieces if each is not letter]
    return pieces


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
        # A table's column is no gutter if more lines of the page's last column run across it.
        last = (line for line in prose if gutters and gutters[-1] < line.left < edge - 20)
        if sum(line.right > edge + 10 for line in last) > count:
            continue
        heights = [line.y for line in prose if round(line.left) == edge]
        top, bottom = min(heights) - 5, max(heights) + 5
        beside = sum(line.right < edge and top < line.y < bottom for line in prose)
        if beside >= 2:
            gutters.append(edge - 2)
    return gutters


def in_reading_order(lines: list[Line]) -> list[Line]:
    """Whole lines from a page's pieces."""
    gutters = _gutters(lines)
    placed, band, row, row_y, was_wide = [], 0, 0, -math.inf, False
    for line in sorted(lines, key=lambda line: line.y):
        if line.y - row_y > 0.55 * line.size:
            row, row_y = row + 1, line.y
        # A line across the columns ends those above it, and new ones start below.
        left = line.left + 0.5 * line.size  # a quotation mark may hang into the gutter
        wide = any(left < gutter < line.right - line.size for gutter in gutters)
        band, was_wide = band + (wide != was_wide), wide
        column = 0 if wide else sum(gutter <= left for gutter in gutters)
        placed.append(((band, column, row), -1 if wide else column, line))
    placed.sort(key=lambda each: (each[0], each[2].left))
    placed, insets = _apart_from_insets(placed)
    ordered = []
    for _, group in itertools.groupby(placed, key=lambda each: each[0]):
        _, columns, pieces = zip(*group, strict=True)
        ordered.append(dataclasses.replace(_merged(list(pieces)), column=columns[0]))
    return ordered + [dataclasses.replace(line, inset=True) for line in insets]


def _apart_from_insets(placed: list[_Placed]) -> tuple[list[_Placed], list[Line]]:
    """The text, and the captions and pulled quotations that it flows around."""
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

    insets = {n: line for n, (_, _, line) in enumerate(placed) if is_inset(n)}
    return [each for n, each in enumerate(placed) if n not in insets], list(insets.values())


def _merged(pieces: list[Line]) -> Line:
    """One line from the pieces on one baseline, less any raised note numbers among them."""
    main = max(pieces, key=lambda piece: len(piece.text))
    if pieces[0].text.isdigit() and pieces[0].size < 0.85 * main.size:
        pieces = pieces[1:]
    text, apart = pieces[0].text, 1
    for before, piece in itertools.pairwise(pieces):
        if piece.text.lstrip("-−–").isdigit() and piece.size < 0.85 * main.size:
            text += superscript(piece.text, text) if piece.y < main.y else piece.text
            continue
        text += piece.text if piece.text[0] in ".,;" else f" {piece.text}"
        apart += piece.left - before.right > 1.2 * main.size and len(before.text) > 1
    return dataclasses.replace(
        main, text=text, left=pieces[0].left, right=pieces[-1].right, pieces=apart
    )
