"""The grammar of a query."""

from spacy.tokens import Doc, Token

from casum.languages.english import model
from casum.languages.language import QueryForm


def parts(sentence: str) -> list[str]:
    """The things that one sentence asks for, without an order such as "Describe".

    "Describe the causes, and what was done" has two. "Did Britain and Iran talk?" has one.
    """
    [doc] = model.parse([sentence])
    is_asked = bool(form(sentence)) or sentence.endswith("?")
    start = int(not is_asked and len(doc) > 2 and _is_order(doc))
    found = []
    for token in [*doc[start:], None]:
        if token is None or _parts_at(token, is_asked):
            end = len(doc) if token is None else token.i
            if any(not word.is_stop and not word.is_punct for word in doc[start:end]):
                found.append(doc[start:end].text)
            start = end + 1
    return found if len(found) > 1 or not is_asked else [sentence]


def form(query: str) -> QueryForm | None:
    """The kind of question that it is, if its first word makes it one."""
    [doc] = model.parse([query[:200]])
    if len(doc) < 2:
        return None
    if doc[0].tag_ in ("MD", "VBD", "VBZ", "VBP") and doc[0].is_stop:
        return QueryForm.YES_OR_NO
    return QueryForm.OPEN if doc[0].tag_.startswith("W") else None


def _is_order(doc: Doc) -> bool:
    # The tagger takes many a first word for a noun, but no noun is followed by "the" or "how".
    return doc[0].tag_ == "VB" or (doc[1].tag_[0] in "DW" and doc[0].tag_[:2] in ("NN", "VB"))


def _parts_at(token: Token, is_asked: bool) -> bool:
    if token.text not in (",", ";", "and") or token.i + 1 == len(token.doc):
        return False
    following = token.nbor()
    if following.tag_.startswith("W") or token.text == ";":
        return True
    if is_asked:
        return False
    listed = any(word.text == "," for word in token.doc)
    return listed or following.tag_ == "DT"
