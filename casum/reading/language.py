"""Which language a text is in."""

import pycld2

from casum.document import Document

_NAMES = {code: name.title() for name, code in pycld2.LANGUAGES}
# CLD2's codes that differ from spaCy's. What it calls Scots is informal English.
_CODES = {"iw": "he", "jw": "jv", "no": "nb", "zh-Hant": "zh", "sco": "en"}
_NAMES |= {new: _NAMES[old] for old, new in _CODES.items() if new not in _NAMES}
_SAMPLE = 20_000


def detect_language(text: str) -> str | None:
    """The ISO 639 code of the language that most of `text` is in, or None if that is in doubt."""
    # CLD2 rejects control characters. The hint only tips the scales for a few words.
    words = " ".join(filter(str.isprintable, text[:_SAMPLE].split()))
    reliable, _, ((_, code, _, _), *_) = pycld2.detect(words, isPlainText=True, hintLanguage="en")
    return _CODES.get(code, code) if reliable and code != "un" else None


def document_language(document: Document) -> str | None:
    """That of its prose, whatever its menus and headers are in."""
    spans = [block.span for block in document.blocks[:1000] if block.is_prose]
    return detect_language(" ".join(document.text[a:b] for a, b in spans) or document.text)


def language_name(code: str) -> str:
    return _NAMES.get(code, f"another language ({code})")
