"""Bytes as text, and text rid of what typesetting and platforms add to it."""

import re
import unicodedata

from charset_normalizer import from_bytes

from casum.errors import InputError

# What English text is saved in. Short texts are often misjudged if every code page may compete.
_NARROW = ["utf_8", "cp1252"]
_WIDE = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]
_ANY_MESS = 100  # by default it rejects text with many signs, as tables and scripts have
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_ODD = re.compile(
    r"\x1b\[[\d;]{0,20}m"  # a terminal's colour codes
    r"|[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\xa0\xad\u2000-\u200b\u2028\u2029\u202f\u2060"
    r"\ud800-\udfff\ufb00-\ufb06\ufeff]"
)


def decode(data: bytes) -> str:
    """The text in `data`, with plain line ends."""
    encodings = _WIDE if b"\0" in data[:64] else _NARROW
    matches = from_bytes(data, cp_isolation=encodings, threshold=_ANY_MESS, steps=1, chunk_size=128)
    # They come best first, but it may rank "â‚¬" above "€", and valid UTF-8 is never chance.
    match = max(matches, key=lambda each: each.encoding == "utf_8", default=None)
    text = str(match) if match is not None else None
    if text is None or len(_CONTROL.findall(text, 0, 4096)) > min(len(text), 4096) / 50:
        raise InputError(
            "it is binary, such as a picture, or not text in an encoding used for English. Give "
            "UTF-8 text, Markdown, HTML, PDF, DOCX, XML, CSV, XLSX or JSON Lines."
        )
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def tidy(text: str) -> str:
    """`text` with ligatures spelt out, odd spaces made plain and invisible characters gone."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    return unicodedata.normalize("NFC", _ODD.sub(_plain, text))


def _plain(odd: re.Match[str]) -> str:
    character = odd[0][0]
    if character in "\x0b\x0c\x85\u2028\u2029":
        return "\n"
    if unicodedata.category(character).startswith("C"):
        return ""
    return unicodedata.normalize("NFKC", character)
