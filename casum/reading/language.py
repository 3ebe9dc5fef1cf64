"""Whether a text is English. Its commonest words nearly always settle that without a model."""

import re

from casum.languages.english.words import word_set

# Common in English, and not in its neighbours.
_ENGLISH = word_set(
    """the and of that with this it they were are have has had from but not you his she their which
    would been be by at its or our there when who what these very my can could about after than to
    is was for will"""
)
_SHARED = word_set("to is was for will at of be by my had not")
_FOREIGN = word_set(
    """der das und ist nicht ein eine sehr ich mit zu auf für le les la une est et des du pas très
    je el los las y es muy que por una con de en il di che è molto per não muito um uma com het een
    niet och är att og er ikke det på nie się jest na je se ja ei ve bir çok yang dan și"""
)
_NAMES = {
    "ar": "Arabic", "de": "German", "es": "Spanish", "fr": "French", "hi": "Hindi",
    "it": "Italian", "ja": "Japanese", "nl": "Dutch", "pl": "Polish", "pt": "Portuguese",
    "ru": "Russian", "zh": "Chinese",
}  # fmt: skip
# The model takes lists and terse notes in English for these.
_LIKE_ENGLISH = ("pcm", "sco", "zxx")
_WORD = re.compile(r"[^\W\d_]+")
_NAME = re.compile(r" (?:(?:d[aei]|del|la|van|von) )?[A-ZÀ-Þ](?!he )[^\W\dA-Z_]+")
_LAST_LATIN = "\u036f"
_PIECE = 200
_MARGIN = 8
"""How much likelier than English, in nats, another language must be."""


def foreign_language(text: str) -> str | None:
    """The language of `text` if it is surely not English."""
    for pieces in (3, 30):  # a glance, then a longer look
        sample = _sample(text, pieces)
        # Names are no evidence either way.
        words = _WORD.findall(_NAME.sub(" ", sample).lower())
        english = [word for word in words if word in _ENGLISH]
        foreign = sum(word in _FOREIGN or word > _LAST_LATIN for word in words)
        if len(english) > max(2 * foreign, len(words) / 16) and not _SHARED.issuperset(english):
            return None
    if foreign <= len(english) and len(set(words)) < 12:
        return None

    import py3langid

    ranking = py3langid.rank(sample.lower())
    scores = {code: score for code, score in ranking if code not in _LIKE_ENGLISH}
    best = max(scores, key=scores.__getitem__)
    if scores[best] - scores["en"] < _MARGIN:
        return None
    return _NAMES.get(best, f"another language ({best})")


def _sample(text: str, pieces: int) -> str:
    """Evenly spaced pieces of `text`, so that no one list or quotation decides."""
    if len(text) <= pieces * _PIECE:
        return text
    starts = (len(text) * number // pieces for number in range(pieces))
    return " ".join(text[start : start + _PIECE] for start in starts)
