"""Which language each of a topic's documents is read in."""

from collections import Counter
from collections.abc import Callable, Sequence

from casum.document import Document, Skipped
from casum.languages.language import Language
from casum.notices import Kind
from casum.reading.language import document_language, language_name
from casum.reading.sources import nothing_usable

_SHORT = 60  # characters


def assign_languages(
    documents: Sequence[Document], find: Callable[[str], Language | None]
) -> tuple[list[tuple[Document, Language]], list[Skipped]]:
    """Each document that can be served, with its language. One that can't be told, or that is a
    few words in a language that nothing else is in, goes with the majority."""
    codes = list(map(document_language, documents))
    sizes: Counter[str] = Counter()
    for document, code in zip(documents, codes, strict=True):
        if code:
            sizes[code] += len(document.text)
    majority = next((code for code, _ in sizes.most_common() if find(code)), "en")
    languages = {code: find(code) for code in {*sizes, majority}}
    served, refused = [], []
    for document, code in zip(documents, codes, strict=True):
        is_doubtful = not code or (sizes[code] < _SHORT and document.text[:_SHORT].isascii())
        if language := languages[majority if is_doubtful or not code else code]:
            served.append((document, language))
        else:
            reason = (
                f"it is in {language_name(str(code))}, which casum can't read. Translate it first."
            )
            refused.append(Skipped(document.name, reason, Kind.LANGUAGE))
    if not served:
        raise nothing_usable(refused)
    return served, refused
