"""Bytes as text, and text rid of what typesetting and platforms add to it."""

import re
import unicodedata

import chardet

from casum.errors import InputError

_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_ODD = re.compile(
    r"\x1b\[[\d;]{0,20}m"  # a terminal's colour codes
    r"|[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\xa0\xad\u2000-\u200b\u2028\u2029\u202f\u2060"
    r"\ud800-\udfff\ufb00-\ufb06\ufeff]"
)


def decode(data: bytes) -> str:
    """The text in `data`, with plain line ends."""
    encoding = chardet.detect(data, max_bytes=len(data) + 1)["encoding"]
    text = data.decode(encoding, errors="replace") if encoding else None
    if text is None or len(_CONTROL.findall(text, 0, 4096)) > min(len(text), 4096) / 50:
        raise InputError(
            "it is binary, such as a picture. Give text, a web page, a PDF or an office file."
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
