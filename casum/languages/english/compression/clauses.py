"""Rules for clauses that add a circumstance before or after the main one."""

from collections.abc import Iterator

from casum.languages.english.compression import lexicon
from casum.languages.english.compression.commas import follows_without_comma
from casum.languages.english.compression.descriptions import is_extra_participle
from casum.languages.english.compression.markers import opening
from casum.languages.english.compression.proposal import Proposal
from casum.languages.english.compression.tree import FINITE, Tree, Word

_TIME_LINKS = ("after", "following", "as", "before")
_NO_DEEDS = lexicon.SCOPING | lexicon.RECKONING
_EVENTS = lexicon.DEEDS | lexicon.HAPPENINGS
_AIMS = ("attempt", "effort", "bid", "race")
_MEASURES = (
    lexicon.UNITS - lexicon.TIME_ZONES - {"in", "us", ".", "-", "about", "some", "time", "has"}
)


def leading_clause(tree: Tree) -> Iterator[Proposal]:
    """A participle or "after" phrase before the subject: "Waving flags, the marchers ..."."""
    start = opening(tree)
    verb = tree.root and _reported(tree.root)
    if not verb or not verb.subject or (tree.low(verb.i + 1) == "," and verb.low in lexicon.SPEECH):
        return
    subject = verb.subject.subtree()[0].i
    inside = tree.words[start : subject - 1]
    if tree.low(subject - 1) != "," or not inside or any(word.text == "," for word in inside):
        return
    first = inside[0]
    if _tells_the_time(inside, verb):
        yield Proposal(start, subject, "time clause", host=verb)
    elif verb.subject.tag == "PRP" or any(word.tag in FINITE for word in inside):
        return
    elif first.tag in ("VBG", "VBN") or first.low in lexicon.LEAD_INS:
        participle = inside[first.low in lexicon.LEAD_INS and len(inside) > 1]
        if participle.low.endswith("ing"):
            # "Driving at 30 miles an hour" is a condition of whatever follows.
            manner = participle.low in lexicon.ACCOMPANYING and all(w.tag != "CD" for w in inside)
            loose = participle.low in lexicon.RECKONING and not participle.under("prep")
            if manner and verb.is_past and not loose:
                yield Proposal(start, subject, "participle clause", host=verb)
        elif participle.tag in ("VBN", "VBD") and is_extra_participle(
            tree, verb.subject, participle, inside
        ):
            yield Proposal(start, subject, "participle clause")


def _tells_the_time(words: list[Word], host: Word) -> bool:
    """Whether this is "(two days) after" or "as" some past event. "After tax" is not."""
    link = next((word for word in words[:4] if word.low in _TIME_LINKS), None)
    if not link or not _needs_no_cause(host):
        return False
    if link.low == "after" and host.low in ("named", "called", "modelled", "modeled", "looked"):
        return False
    lead = [word for word in words if word.i < link.i and word.tag not in ("CD", "DT")]
    if any(word.low not in (*lexicon.DURATIONS, "shortly", "soon", "several") for word in lead):
        return False
    if link.low == "before":  # what came next may have undone it
        return any(
            deed.low in lexicon.ACCOMPANYING and deed.low not in lexicon.OUTCOMES
            for deed in link.under("pcomp")
        )
    if link.dep == "mark":
        clause = link.head
        spoken = clause.low in lexicon.SPEECH or len(words) < 5  # "as the mayor had hoped"
        return clause.is_past and (link.low != "as" or (_is_event(clause) and not spoken))
    return link.low != "as" and any(
        event.low in lexicon.INCIDENTS
        or (event.tag == "VBG" and event.low not in _NO_DEEDS and not host.has_figure)
        for event in link.under("pobj", "pcomp")
    )


def _needs_no_cause(verb: Word) -> bool:
    return _is_event(verb) and (verb.low not in lexicon.FORCE_USED or verb.is_forced)


def _is_event(verb: Word) -> bool:
    """Whether the clause tells what happened, and is no state, measure or share of a group."""
    if not verb.is_past or verb.low in lexicon.BEING or verb.low in lexicon.SCOPING:
        return False
    own = verb.own_words()
    measured = verb.low in lexicon.MOVEMENTS and not verb.is_forced and not verb.under("prep")
    return not measured and not any(word.low in lexicon.SHARES and word.i < verb.i for word in own)


def _reported(root: Word) -> Word:
    """The verb of "X happened" in "X happened, police said"; else the root itself."""
    return next((word for word in root.under("ccomp") if word.i < root.i), root)


def trailing_clauses(tree: Tree) -> Iterator[Proposal]:
    """What follows a clause after a comma: its result, or what led to it."""
    for comma in tree.words[1 : tree.stop - 1]:
        if comma.text != ",":
            continue
        first = head = tree.words[comma.i + 1]
        while head.head.i > head.i:
            head = head.head
        if head.dep not in ("advcl", "prep") and first.tag not in ("VBG", "VBN"):
            continue
        extent, host = tree.extent(head), head.head.clause
        if tree.root and _is_result(tree, tree.root, first):
            extent, head, host = range(first.i, tree.stop), first, tree.root
        if not extent or extent.start != first.i or host.i > comma.i:
            continue
        reason = _trailing_reason(tree, extent, head, host)
        if reason and closes_clause(tree, extent):
            result = reason == "participle clause"
            yield Proposal(comma.i, extent.stop, reason, host, detachable=result)


def closing_clauses(tree: Tree) -> Iterator[Proposal]:
    """A time or purpose with no comma, if what comes before it is news enough alone."""
    for link in tree.words[7 : tree.stop]:
        aim = link.low == "in" and tree.low(link.i + 2) in _AIMS and tree.low(link.i + 3) == "to"
        head = link.head if link.dep == "mark" else link
        if not (aim or link.low in _TIME_LINKS) or head.dep not in ("advcl", "prep"):
            continue
        extent, host = tree.extent(head), head.head
        comma = aim and tree.low(link.i - 1) == ","
        before = tree.words[link.i - 1 - comma]
        if not extent or extent.start != link.i or not host.i < before.i:
            continue
        if not before.tag.startswith("NN") or before.low in lexicon.DURATIONS:
            continue  # "two days after", "only after"
        # In "news of his whereabouts after he left" it may belong to the noun.
        near = host in (before.head, before.head.head) or before.is_name
        if not (near or before.low in lexicon.CONCRETE) or not closes_clause(tree, extent):
            continue
        if aim and _needs_no_cause(host):
            yield Proposal(link.i - comma, extent.stop, "purpose", host=host)
        elif _tells_the_time(tree.words[extent.start : extent.stop], host):
            yield Proposal(link.i, extent.stop, "time clause", host=host)


def additions(tree: Tree) -> Iterator[Proposal]:
    """A closing ", as well as ..."."""
    commas = [word.i for word in tree.words if word.text == ","]
    root = tree.root
    if not root or not commas or commas[-1] < root.i:
        return
    words = tree.words[commas[-1] + 1 : tree.stop]
    between = tree.words[root.i + 1 : commas[-1]]
    simple = not any(word.tag in FINITE or word.tag == "TO" for word in between)
    if simple and [word.low for word in words[:3]] == ["as", "well", "as"] and len(words) > 3:
        yield Proposal(commas[-1], tree.stop, "second item", host=root)


def examples(tree: Tree) -> Iterator[Proposal]:
    """Some of a group, named after a comma: ", including two children"."""
    for word in tree.words[2 : tree.stop]:
        introduces = word.low == "including" or (word.low, tree.low(word.i + 1)) == ("such", "as")
        if not introduces or tree.low(word.i - 1) != ",":
            continue
        head = tree.words[word.i + (word.low == "such")]
        extent = tree.extent(head)
        if (
            not extent
            or extent.start != word.i
            or not _gives_examples(tree, word, head.head.clause)
        ):
            continue
        after = extent.stop + 1
        if closes_clause(tree, extent):
            yield Proposal(word.i - 1, extent.stop, "examples", head.head.clause, detachable=True)
        elif tree.low(extent.stop) == "," and follows_without_comma(tree, head.head, after):
            # After a list of names, "in Leeds" may belong to the last of them.
            listed = any(tree.low(i) == "," for i in extent) and tree.tag(after) == "IN"
            if not listed and tree.low(after) != "and":
                yield Proposal(word.i - 1, after, "examples", head.head.clause, detachable=True)


def _is_result(tree: Tree, root: Word, first: Word) -> bool:
    """Whether the sentence ends like "fell, damaging vines", which is often parsed as a list."""
    between, rest = tree.words[root.i : first.i - 1], tree.words[first.i + 1 :]
    return (
        first.tag == "VBG"
        and bool(between)
        and not any(word.tag in ("VBG", ",") for word in between)
        and not any(word.tag in FINITE or word.tag == "," for word in rest)
        and all(word.dep == "conj" for word in between[1:] if word.tag.startswith("VB"))
    )


def _trailing_reason(tree: Tree, extent: range, head: Word, host: Word) -> str | None:
    words = tree.words[extent.start : extent.stop]
    first = words[0]
    if first.tag == "VBG" and head is first and head.dep != "prep":
        return "participle clause" if _is_further_deed(tree, first, host) else None
    if first.tag == "VBN" and first.low in ("accompanied", "flanked", "escorted", "followed"):
        return "participle clause" if host.is_past else None
    return "time clause" if head.head is host and _tells_the_time(words, host) else None


def _is_further_deed(tree: Tree, participle: Word, host: Word) -> bool:
    """Whether it tells what came of a clause or went with it, and not how it was reckoned."""
    if host.low in ("spent", "wasted", "kept") or (
        host.low in ("ended", "wound") and host.under("prt")
    ):
        return False  # it completes the verb
    if tree.low(participle.i + 1) in ("into", "from") or participle.low in _NO_DEEDS:
        return False
    if participle.low == "adding" and host.has_figure:
        return False
    known = participle.low in lexicon.RESULTS or participle.low in lexicon.CAUSING
    return (host.is_past or host.tag == "VBG") and (known or host.is_forced)


def _gives_examples(tree: Tree, first: Word, host: Word) -> bool:
    """Whether it names some of a group. In "90 pounds, including tax" it defines the sum."""
    clause = tree.words[: first.i]
    if any(word.low in _MEASURES for word in clause):
        return False
    if not any(word.tag in ("NNS", "NNPS") or word.low in lexicon.PEOPLE for word in clause):
        return False
    # A total may be stretched by what it includes, unless it counts people.
    counted = [word.head for word in clause if word.dep == "nummod" and word.head.tag == "NNS"]
    if host.low in ("is", "was") or (counted and host.low not in _EVENTS):
        return False
    return all(noun.low in lexicon.PEOPLE for noun in counted)


def closes_clause(tree: Tree, extent: range) -> bool:
    """Whether the phrase has no parts of doubtful scope, and only a speaker follows it."""
    for i in extent:
        if tree.low(i) == ";" or tree.is_dash(i):
            return False
        if tree.low(i) == "," and tree.tag(i + 1) in ("IN", "TO", "RB", "WRB", "VBN"):
            return False
    if extent.stop == tree.stop:
        return True
    root = tree.root
    if tree.low(extent.stop) != "," or not root or not root.subject:
        return False
    speaker = min(root.i, root.subject.subtree()[0].i)
    return tree.low(extent.stop + 1) == "according" or (
        root.low in lexicon.REPORTING and speaker == extent.stop + 1
    )
