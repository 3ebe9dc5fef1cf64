"""Rules for what describes a noun from between commas, dashes or brackets."""

import re
from collections.abc import Iterator

from casum.languages.english.compression import lexicon
from casum.languages.english.compression.proposal import Proposal
from casum.languages.english.compression.tree import DASHES, FINITE, SUBJECTS, Tree, Word

_SIDE = r"(?:far |top |bottom )?(?:above|below|left|right|centre|center|here|inset|top|bottom)"
_POINTER = re.compile(
    rf"(?:(?:pictured|shown|seen?)(?:,? {_SIDE})*|{_SIDE}(?: {_SIDE})?|file photo"
    r"|see (?:the )?(?:photo|picture|map|chart|graph|table|figure|video|box|page)"
    rf"(?: \d+)?(?:,? (?:{_SIDE}|(?:on )?page \d+))?)",
    re.IGNORECASE,
)
_NOTE = re.compile(
    r"[RDI][-–,] ?[A-Z][\w. ]+"  # a party and state
    r"|(?:NYSE|NASDAQ|Nasdaq|LSE): ?[A-Z.]+"
    r"|(?:aged?|born(?: in)?) \d+|\d{4} ?[-–] ?\d{4}"
    r"|(?:(?:also|better|formerly|locally) )?(?:known as|called|nicknamed)(?: the)?"
    r"(?: [A-Z][\w.'’-]*)+"
)
_RELATIVES = ("who", "whom", "whose", "which", "where")
_OPENERS = (*_RELATIVES, "including", "such")
_ARTICLES = ("a", "an", "the")
_SET_OFF = ("appos", "relcl", "acl", "advcl")
_PLACED = ("known", "born", "built", "opened", "perched", "situated", "located", "standing")
_YEAR = re.compile(r"[12]\d{3}")
_AGE = re.compile(r"(?:aged? )?(?:[1-9]\d?|10\d)")
_EVENTS = lexicon.ACTIONS | lexicon.IMPACTS
_DATES = lexicon.WEEKDAYS | lexicon.MONTHS | lexicon.RELATIVE_DAYS


def bracketed(tree: Tree) -> Iterator[Proposal]:
    """Pointers, abbreviations, conversions and descriptions in round brackets."""
    opened = 0
    for word in tree.words:
        if word.text == "(":
            opened = word.i
        elif word.text == ")" and opened and word.i > opened + 1:
            before, inside = tree.words[opened - 1], tree.words[opened + 1 : word.i]
            text = tree.text[inside[0].start : inside[-1].end]
            span = opened, word.i + 1
            if _POINTER.fullmatch(text) and before.tag.startswith("NN"):
                yield Proposal(*span, "pointer", formula=True, routine=True)
            elif _abbreviates(text, tree.words[:opened]):
                yield Proposal(*span, "abbreviation", formula=True)
            elif _converts(inside, tree.words[:opened]):
                yield Proposal(*span, "conversion", formula=True)
            elif (before.is_name and _NOTE.fullmatch(text)) or _is_age(tree, before, inside):
                yield Proposal(*span, "aside", formula=True)
            elif _description(before, inside):
                yield Proposal(*span, "aside")
            opened = 0


def dashed(tree: Tree) -> Iterator[Proposal]:
    """A description between two dashes, or after the only one."""
    dashes = [word.i for word in tree.words if word.text in DASHES and tree.is_dash(word.i)]
    if len(dashes) not in (1, 2) or not dashes[0]:
        return
    opening, closing = [*dashes, tree.stop][:2]
    inside = tree.words[opening + 1 : closing]
    if inside and _description(tree.words[opening - 1], inside):
        if len(dashes) == 2 and runs_on(tree, tree.words[opening - 1], closing + 1):
            yield Proposal(opening, closing + 1, "aside")
        elif len(dashes) == 1 and all(word.text != "," for word in inside):
            yield Proposal(opening, closing, "aside")


def between_commas(tree: Tree) -> Iterator[Proposal]:
    """Ages, appositives, relative clauses and participles that commas set off from their noun."""
    commas = [word.i for word in tree.words if word.text == "," and word.i]
    for comma in commas:
        noun, first = _before_brackets(tree, comma - 1), comma + 1
        ends = [i for i in commas if i > comma] + [tree.stop]
        if _is_age(tree, noun, tree.words[first : ends[0]]):
            yield from _set_off(tree, noun, comma, ends[0], "age")
            first = ends.pop(0) + 1  # what follows an age describes the same person
        if first >= tree.stop:
            continue
        text = tree.text[tree.words[first].start : tree.words[ends[0] - 1].end]
        if noun.is_name and text.startswith("pictured") and _POINTER.fullmatch(text):
            yield from _set_off(tree, noun, comma, ends[0], "pointer")
            continue
        if noun.is_name and _NOTE.fullmatch(text) and not text[0].isdigit():
            yield from _set_off(tree, noun, comma, ends[0], "aside")
            continue
        head = _phrase_head(tree.words[first], comma)
        if head.dep not in _SET_OFF:
            continue
        extent = tree.extent(head)
        if not extent or extent.start != first or extent.stop not in ends:
            continue
        inside = tree.words[first : extent.stop]
        noun = _described(tree, noun, head)
        reason = _description(noun, inside)
        if reason and _is_attached(head, noun) and _ends_clearly(tree, noun, inside, reason):
            yield from _set_off(tree, noun, comma, extent.stop, reason)


def ages_before_names(tree: Tree) -> Iterator[Proposal]:
    """The "28-year-old" of "28-year-old Rebecca King"."""
    for word in tree.words[4:-2]:
        if word.low != "old" or [tree.low(word.i - n) for n in (3, 2, 1)] != ["-", "year", "-"]:
            continue
        start, name = word.i - 4, tree.words[word.i + 1 : word.i + 3]
        alone = tree.tag(start - 1) in ("", "IN", ",", "VBD") and tree.tag(start) == "CD"
        if alone and all(part.is_name for part in name) and tree.text.count("-year-old") == 1:
            yield Proposal(start, word.i + 1, "age")


def _before_brackets(tree: Tree, i: int) -> Word:
    """The word at `i`, or if brackets close there, the word that they follow."""
    if tree.low(i) == ")":
        i = next((j - 1 for j in range(i, 0, -1) if tree.low(j) == "("), i)
    return tree.words[i]


def _phrase_head(word: Word, after: int) -> Word:
    """The top of the phrase that starts with `word` and lies after position `after`."""
    while word.head.i > after and word.head is not word and word.dep not in _SET_OFF:
        word = word.head
    return word


def _described(tree: Tree, last: Word, head: Word) -> Word:
    """The noun that a phrase describes: the word before it, or the head of "the X of Y"."""
    noun = head.head
    if last.tag == "CD" and last.head.i == last.i - 1 and last.head.is_name:
        return last.head  # "Flight 447"
    if head.dep in ("appos", "relcl", "acl") and noun.i < last.i and last.dep == "pobj":
        return noun if last in noun.subtree() else last
    return last


def _is_attached(head: Word, noun: Word) -> bool:
    if head.dep == "advcl":
        return noun.dep in SUBJECTS and head.head is noun.head
    return noun in head.head.subtree()


def _ends_clearly(tree: Tree, noun: Word, inside: list[Word], reason: str) -> bool:
    """Whether the phrase is no item of a list, and nothing after it could belong to it."""
    after = inside[-1].i + 2
    inner = [tree.words[word.i + 1] for word in inside if word.text == ","]
    enclosed = after <= tree.stop and _starts_predicate(tree, noun, after)
    if not all(_is_particular(word) or (enclosed and _is_list_item(word)) for word in inner):
        return False
    if after > tree.stop:
        return reason != "appositive" or not _may_be_list(tree, inside)
    following = tree.words[after]
    if following.low in (*_OPENERS, "when", "that"):
        return False
    if following.low == "according" or enclosed:
        return True
    if following.tag == "CC" and tree.tag(after + 1).startswith("VB"):
        return False  # in "Lee, who came in May, and left in June" the clause runs on
    attachable = ["CC"] if reason == "appositive" else []
    if reason != "appositive" or any(word.tag in FINITE for word in inside):
        attachable += ["IN", "TO", "RB"]
    if following.tag in ("VBG", "VBN", *attachable):
        return False
    return _phrase_head(following, after - 1).dep not in ("appos", "conj", "relcl", "acl", "dep")


def _is_list_item(word: Word) -> bool:
    return word.tag == "CC" or "conj" in (word.dep, word.head.dep)


def _may_be_list(tree: Tree, inside: list[Word]) -> bool:
    """Whether this could be "met Quill, the mayor and a baker", which names three people."""
    head = _phrase_head(inside[0], inside[0].i - 1)
    return bool(head.under("conj")) or any(
        w.tag == "CC" and tree.tag(w.i + 1) in ("DT", "PRP$", "CD") for w in inside
    )


def _set_off(tree: Tree, noun: Word, comma: int, stop: int, reason: str) -> Iterator[Proposal]:
    """The phrase with its opening comma, and its closing one unless the sentence still needs it."""
    if tree.tag(stop + 1) in FINITE and not _starts_predicate(tree, noun, stop + 1):
        subject = tree.words[stop + 1].subject
        if not subject or subject.i < stop:
            return  # a verb follows, and the parse can't say whose it is
    stop += stop < tree.stop and runs_on(tree, noun, stop + 1)
    formula = reason in ("age", "pointer", "aside")
    yield Proposal(comma, stop, reason, formula=formula, routine=reason == "pointer")


def runs_on(tree: Tree, noun: Word, i: int) -> bool:
    """Whether the word at `i` would follow `noun` with no comma between them."""
    if i >= tree.stop:
        return False
    word = tree.words[i]
    commas = [earlier.i for earlier in tree.words[: noun.i] if earlier.text == ","]
    within = commas and tree.low(commas[-1] + 1) in _OPENERS and noun.dep not in SUBJECTS
    if within and word.tag.startswith(("VB", "MD")):
        return False  # the comma also closes a relative clause or a list of examples
    if _starts_predicate(tree, noun, i):
        # In "Lewis, an expert at Monterey, a college, said" it closes the outer phrase too.
        while noun.dep not in SUBJECTS and noun.dep != "appos":
            noun = noun.head
        return noun.dep != "appos" or not commas
    if word.dep in ("oprd", "acomp", "npadvmod") and word.head.i < i:
        return True
    if word.low == "and":
        return not any(conjunct.under(*SUBJECTS) for conjunct in word.head.under("conj"))
    return word.tag in ("IN", "TO") and word.dep in ("prep", "aux", "agent", "dative")


def _starts_predicate(tree: Tree, noun: Word, i: int) -> bool:
    """Whether `noun` is in a subject whose verb, or an adverb of that verb, is at `i`."""
    while noun.dep not in SUBJECTS and noun.dep in ("pobj", "prep", "conj", "appos", "compound"):
        noun = noun.head
    verb, word = noun.head, tree.words[i]
    return noun.dep in SUBJECTS and (
        word is verb
        or (word.head is verb and word.i < verb.i and word.dep.startswith(("aux", "adv", "npadv")))
    )


def _description(noun: Word, inside: list[Word]) -> str | None:
    """What kind of description of `noun` these words are, if they add to it and no more."""
    if not _stands_alone(noun) or _is_speaker(noun) or any(word.low == "when" for word in inside):
        return None
    if noun.dep in SUBJECTS and noun.head.low in lexicon.BEING and _is_belittled(noun.head):
        return None  # "Lee, who sang the anthem, was only a stand-in"
    first = inside[0]
    head = _phrase_head(first, first.i - 1)
    if head.i > inside[-1].i:
        return None
    if first.low in _RELATIVES:
        return "relative clause" if _is_extra_relative(noun, head, inside) else None
    if head.tag in ("VBN", "VBD", "VBG") and (first is head or first.low in lexicon.LEAD_INS):
        return "participle clause" if is_extra_participle(noun, head, inside) else None
    return "appositive" if _is_extra_appositive(noun, head, inside) else None


def _is_belittled(verb: Word) -> bool:
    return any(word.low in ("only", "merely", "just") for word in verb.own_words())


def _is_concrete(noun: Word) -> bool:
    """Whether it is a name, a known kind of thing, or does what a place or firm does."""
    placed = noun.dep == "nsubj" and noun.head.low in lexicon.STANDING
    return (
        noun.is_name
        or noun.low in lexicon.CONCRETE
        or (placed and noun.low not in lexicon.ABSTRACT)
    )


def _gives_origin(verb: Word, inside: list[Word]) -> bool:
    """Whether it is safe of any noun. Who made a study or a photo may be what qualifies it."""
    made = verb.low in ("built", "designed", "founded", "carved", "surrounded")
    return (
        verb.low in lexicon.DESCRIBING
        and verb.low != "measured"  # it tells how a figure was reckoned
        and bool(verb.under("prep", "agent", "dobj", "npadvmod", "oprd"))
        and (made or all(word.low != "by" for word in inside))
    )


def _is_extra_relative(noun: Word, verb: Word, inside: list[Word]) -> bool:
    if verb.tense.tag not in FINITE or verb.tense.low in ("will", "wo"):
        return False
    if inside[0].low == "where":  # in "legal in Varnia, where a doctor agrees" it means "if"
        return _is_concrete(noun) and (verb.is_past or noun.clause.is_past)
    if _gives_origin(verb, inside) or (
        verb.low == "covers" and verb.has_figure and _is_concrete(noun)
    ):
        return True
    if _is_abstract(noun) or verb.low in lexicon.SCOPING or verb.under("ccomp", "oprd"):
        return False
    if verb.low in lexicon.ENDINGS and not noun.clause.is_past:
        return False
    if verb.low in ("is", "are", "was", "were", "been"):
        return _is_concrete(noun) and bool(verb.under("attr", "prep", "acomp"))
    own_doing = verb.subject is inside[0] or inside[0].low == "whose"
    # What was done to a thing may unmake it: "the gun, which was made of plastic".
    known = verb.low in _EVENTS and not verb.low.startswith("ma")
    known |= _is_concrete(noun) and (verb.low == "held" or _ends_in_year(inside))
    return known or (own_doing and not verb.under("auxpass")) or (noun.is_name and verb.is_past)


def _is_abstract(noun: Word) -> bool:
    if noun.is_name and not noun.under("det", "poss") and noun.under("compound"):
        return False  # "Ostmark Paper"
    return noun.low in lexicon.ABSTRACT or (
        noun.low.endswith(("tion", "ment", "ance", "ness")) and not _is_concrete(noun)
    )


def is_extra_participle(noun: Word, verb: Word, inside: list[Word]) -> bool:
    """Whether the participle adds a fact. In "the car, driven hard, stalls" it sets a condition."""
    following = next((word.low for word in inside if word.i > verb.i and word.dep != "prt"), "")
    if noun.clause.tense.tag == "MD" and noun.clause.tense.low != "will":
        return False
    if following in ("as", "on", "like") and verb.low not in _PLACED:
        return False  # "dressed as", "based on"
    if _gives_origin(verb, inside):  # "Built on clay, a house cracks" is about any house
        one = _is_concrete(noun) and _stands_alone(noun)
        return (
            one
            or noun.clause.is_past
            or any(w.is_name or w.tag == "CD" for w in inside)
            or (_stands_alone(noun) and inside[0].i > noun.i)
        )
    if _is_abstract(noun) or verb.low in lexicon.SCOPING or verb.low in lexicon.ENDINGS:
        return False
    placed = following in ("in", "by") and _is_particular(inside[-1])
    if verb.tag != "VBG" and (placed or _ends_in_year(inside)):
        return True
    thing = noun.low in lexicon.CONCRETE or (_is_concrete(noun) and not noun.is_name)
    if verb.tag != "VBG" and thing and noun.low not in lexicon.PEOPLE:
        return noun.clause.is_past or noun.head.low in lexicon.STANDING
    return noun.clause.is_past and (verb.low in lexicon.ACCOMPANYING or verb.low in lexicon.ACTIONS)


def _ends_in_year(words: list[Word]) -> bool:
    return len(words) > 2 and words[-2].low == "in" and bool(_YEAR.fullmatch(words[-1].text))


def _is_particular(word: Word) -> bool:
    return word.is_name or (word.text.isdigit() and len(word.text) == 4)


def _is_extra_appositive(noun: Word, head: Word, inside: list[Word]) -> bool:
    if _is_abstract(noun) or (head.under("nummod") and inside[0].low not in _ARTICLES):
        return False
    if head.tag in ("NNS", "NNPS") and noun.tag in ("NN", "NNP"):
        return False  # it is the next item of a list, or the subject
    if inside[0].text[0].isdigit():
        return False  # one of a list of distances
    if any(word.tag in FINITE and word.dep not in ("relcl", "aux", "auxpass") for word in inside):
        return False
    if head.is_name and noun.is_name:  # "Paris, Texas" needs both
        titled = inside[0].low == "the" and _is_person(head)
        return bool(head.under("prep", "poss")) or inside[0].low in ("a", "an") or titled
    if head.is_name:  # "her husband, Tom Lee,": the commas say that there is only one
        described = noun.tag == "NN" and _is_person(noun) and bool(noun.under("poss", "prep"))
        return described and all(word.is_name or word.tag == "HYPH" for word in inside)
    if head.low == "old":
        return noun.is_name and inside[0].low in ("a", "an")
    if head.low == "one" or head.tag == "JJS":
        return any(word.low == "of" or head.tag == "JJS" for word in head.under("prep"))
    titled = noun.is_name and _is_person(head) and head.tag == "NN"
    article = inside[inside[0].low in lexicon.LEAD_INS and len(inside) > 1].low in _ARTICLES
    if not (titled or article or head.under("poss", "prep")):
        return False
    if not head.tag.startswith("NN") or head.low in ("name", "word", "term", "title"):
        return False
    return noun.is_name or _is_same_kind(noun, head)


def _is_same_kind(noun: Word, head: Word) -> bool:
    """Whether the appositive leaves the noun what it was. "The ship, a scale model," does not."""
    if head.low in lexicon.STANDINGS or any(word.tag == "JJS" for word in head.children):
        return True
    if noun.low in lexicon.PEOPLE:
        return _is_person(head)
    if noun.low in lexicon.VEHICLES:
        return head.low in lexicon.VEHICLES
    if noun.dep == "nsubj" and noun.head.low in ("opened", "reopened"):
        return True  # whatever it is, it is in use
    return _is_concrete(noun) and head.low in lexicon.CONCRETE and head.low not in lexicon.PEOPLE


def _is_person(noun: Word) -> bool:
    return noun.low in lexicon.PEOPLE or noun.low.endswith(("er", "or", "ist", "ian", "man"))


def _is_speaker(noun: Word) -> bool:
    """Whether the sentence reports this person's words, so that who they are is part of it."""
    while noun.dep == "pobj":
        if noun.head.head.low == "according":
            return True
        if noun.head.low != "from":
            return False
        noun = noun.head.head  # "according to a statement from the city"
    verb = noun.head
    reports = any(clause.under("mark") for clause in verb.under("ccomp"))
    return ((reports or verb.low in lexicon.APPRAISING) and noun.dep == "nsubj") or (
        verb.low in lexicon.SPEECH
        and (verb.i < noun.i or bool(verb.under("ccomp")) or verb.low in lexicon.CHARGES)
    )


def _stands_alone(noun: Word) -> bool:
    """Whether the noun says who or what is meant, so that nothing after it narrows it down."""
    if not noun.tag.startswith("NN") or noun.low in _DATES:
        return False
    if any(
        word.low in lexicon.QUANTIFIERS or word.low in lexicon.NEGATIONS for word in noun.children
    ):
        return False
    if noun.is_name:
        return noun.tag == "NNP" or bool(noun.under("det", "compound"))
    determiners = [word.low for word in noun.under("det")]
    if noun.under("poss") or determiners in (["the"], ["this"], ["these"]):
        return True
    # "A driver" is someone in "a driver died", and anyone in "a driver must stop".
    return determiners in (["a"], ["an"]) and noun.low in lexicon.CONCRETE and noun.clause.is_past


def _is_age(tree: Tree, noun: Word, inside: list[Word]) -> bool:
    if len(inside) > 2 or not _AGE.fullmatch(" ".join(w.low for w in inside)) or noun.low in _DATES:
        return False
    listed = tree.tag(inside[-1].i + 2) == "CD" or tree.tag(noun.i - 1) == "CD"
    person = (noun.is_name and len(noun.text) > 1) or (
        noun.tag == "NN" and noun.low in lexicon.PEOPLE
    )
    # Without the first age, "Lee, 34, and Kay, 23," would give both the second.
    listed |= any(
        tree.low(word.i - 1) == "," and (word.i > noun.i or tree.low(word.i + 2) == "and")
        for word in tree.words
        if word.tag == "CD" and word not in inside and tree.low(word.i + 1) in (",", ".")
    ) and any(word.low == "and" for word in tree.words)
    ranked = any(word.low in lexicon.RANKINGS for word in tree.words)
    return person and not listed and not ranked and (noun.is_name or _stands_alone(noun))


def _abbreviates(text: str, before: list[Word]) -> bool:
    """Whether `text` is capitals drawn, in order, from the name just before it."""
    letters = text.removesuffix("s").replace(".", "")
    if not (before and letters.isalpha() and letters.isupper() and 1 < len(letters) < 9):
        return False
    initials = iter(word.text[0].upper() for word in before[-2 * len(letters) - 1 :])
    return all(letter in initials for letter in letters)


def _converts(inside: list[Word], before: list[Word]) -> bool:
    """Whether a measure is given again in other units: "10 miles (16 km)"."""

    def units(words: list[Word]) -> set[str]:
        return {word.low.lstrip("0123456789.,:") for word in words} - {""}

    def has_figure(words: list[Word]) -> bool:
        return any(word.tag == "CD" or word.text[0].isdigit() for word in words)

    new, old = units(inside), units(before[-3:]) & lexicon.UNITS
    if [word.low for word in before[-2:]] == ["local", "time"] or (
        before[-1].low in lexicon.TIME_ZONES and not new.isdisjoint(lexicon.TIME_ZONES)
    ):
        return has_figure(inside) and new <= lexicon.UNITS
    measured = has_figure(before[-3:]) and units(before[-1:]) <= lexicon.UNITS
    return (
        measured and has_figure(inside) and new <= lexicon.UNITS and bool(old) and bool(new - old)
    )
