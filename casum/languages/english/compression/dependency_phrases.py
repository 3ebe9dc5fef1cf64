"""The phrases that a constituency tree would hold, derived from spaCy's dependencies."""

from collections.abc import Iterator

from spacy.tokens import Doc, Token

from casum.languages.phrases import DEPTH, Phrase, in_order, trim

_SUBJECTS = ("expl", "nsubj", "nsubjpass", "csubj", "csubjpass")
_FINITE = ("VBD", "VBP", "VBZ", "MD")
_BREAKS = (",", ";", ":", "-", "--", "–", "—", "...", "…")


def dependency_phrases(doc: Doc) -> tuple[Phrase, ...]:
    """The subject and predicate of each main clause, and their parallel sub-phrases."""
    roots = (token for token in doc if token.dep_ == "ROOT")
    return in_order(phrase for root in roots for phrase in _clause(root))


def _clause(head: Token) -> Iterator[Phrase]:
    others = list(_other_clauses(head))
    for other in others:
        yield from _clause(other)
    subjects = _subjects(head)
    if _is_subordinate(head) or not _is_verb(head):
        return
    end = min(
        (other.left_edge.i for other in others if other.i > head.i), default=head.right_edge.i + 1
    )
    if subjects:
        first, last = subjects[0], subjects[-1]
        stop = last.right_edge.i + 1
        if first.i > head.i:  # "…, said the mayor"
            end = first.left_edge.i
        else:  # a modifier of the subject may stand beyond the verb
            stop = min(stop, _verb_start(head))
        yield from _noun_phrases(subjects, first.left_edge.i, stop, None, 0)
    yield from _verb_phrases(head, end)


def _other_clauses(head: Token) -> Iterator[Token]:
    """The main clauses that hang on this one: joined to it, run on with it or quoted by it."""
    for child in head.children:
        if not _subjects(child):
            if child.dep_ == "conj":
                yield from _other_clauses(child)
        elif child.dep_ == "conj" or _runs_on(child):
            yield child


def _runs_on(clause: Token) -> bool:
    if clause.dep_ not in ("ccomp", "advcl", "dep") or _is_subordinate(clause):
        return False
    is_object = clause.dep_ == "ccomp" and clause.i > clause.head.i
    return not is_object or clause.doc[clause.left_edge.i - 1].text in _BREAKS


def _is_subordinate(head: Token) -> bool:
    """Whether the clause opens with a "because", a "when" or a "who"."""
    return any(
        (child.dep_ == "mark" and child.lower_ != "so") or child.tag_.startswith("W")
        for child in head.lefts
    )


def _subjects(head: Token) -> list[Token]:
    """The subject's head. spaCy gives several where it misreads a list, or what comes before."""
    found = [child for child in head.children if child.dep_ in _SUBJECTS]
    if len(found) > 1 and head.doc[found[-1].left_edge.i - 1].tag_ == "CC":
        return found
    return found[-1:]


def _verb_phrases(head: Token, end: int) -> Iterator[Phrase]:
    whole = _phrase("VP", head.doc, _verb_start(head), end, None)
    yield whole
    verbs = sorted(verb for verb in head.conjuncts if head.i < verb.i < end and _is_verb(verb))
    starts = [verb.left_edge.i for verb in verbs if _is_parallel(verb, head)]
    if starts:
        for start, stop in zip([_verb_start(head), *starts], [*starts, end], strict=True):
            yield _phrase("VP", head.doc, start, stop, whole)


def _verb_start(head: Token) -> int:
    subjects = [subject.i for subject in _subjects(head) if subject.i < head.i]
    auxiliaries = (c.i for c in head.lefts if c.dep_.startswith("aux"))
    return min([head.i, *(i for i in auxiliaries if i > max(subjects, default=-1))])


def _is_verb(token: Token) -> bool:
    return token.tag_.startswith(("VB", "MD"))


def _is_parallel(verb: Token, first: Token) -> bool:
    """Whether `verb` stands on its own, rather than on the modal or auxiliary of `first`."""
    opener = verb.doc[_verb_start(verb)]
    if _verb_start(first) == first.i:
        return opener.tag_ not in ("VBG", "TO")
    return opener.tag_ in _FINITE


def _noun_phrases(
    heads: list[Token], start: int, end: int, parent: Phrase | None, depth: int
) -> Iterator[Phrase]:
    whole = _phrase("NP", heads[0].doc, start, end, parent)
    yield whole
    if depth == DEPTH or heads[0].dep_.startswith("csubj"):
        return
    for relation in ("conj", "appos"):
        nouns = [noun for head in heads for noun in _chain(head, relation, end)]
        if len(nouns) > 1:
            starts = [noun.left_edge.i for noun in nouns[1:]]
            for noun, a, b in zip(nouns, [start, *starts], [*starts, end], strict=True):
                yield from _noun_phrases([noun], a, b, whole, depth + 1)
            return


def _chain(head: Token, relation: str, end: int) -> Iterator[Token]:
    yield head
    for child in head.rights:
        if child.dep_ == relation and child.i < end:
            yield from _chain(child, relation, end)


def _phrase(kind: str, doc: Doc, start: int, end: int, parent: Phrase | None) -> Phrase:
    while end > start + 1 and doc[end - 1].dep_ in ("cc", "punct"):
        end -= 1
    words = doc[start:end]
    low, high = parent.span if parent else (0, len(doc.text))  # dependencies can cross
    span = (max(words.start_char, low), min(words.end_char, high))
    return Phrase(kind, trim(doc.text, span), parent)
