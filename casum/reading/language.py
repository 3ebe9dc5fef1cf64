"""Which language a text is in."""

import pycld2

_NAMES = {code: name.title() for name, code in pycld2.LANGUAGES}
# CLD2's codes that are not ISO 639's of today. What it calls Scots is informal English.
_CODES = {"iw": "he", "jw": "jv", "zh-Hant": "zh", "sco": "en"}
_SAMPLE = 20_000


def detect_language(text: str) -> str | None:
    """The ISO 639 code of the language that most of `text` is in, or None if that is in doubt."""
    # CLD2 rejects control characters. The hint only tips the scales for a few words.
    words = " ".join(filter(str.isprintable, text[:_SAMPLE].split()))
    reliable, _, ((_, code, _, _), *_) = pycld2.detect(words, isPlainText=True, hintLanguage="en")
    return _CODES.get(code, code) if reliable and code != "un" else None


def foreign_language(text: str) -> str | None:
    """The name of the language of `text` if it is surely not English."""
    code = detect_language(text)
    return None if code in (None, "en") else _NAMES.get(code, f"another language ({code})")
