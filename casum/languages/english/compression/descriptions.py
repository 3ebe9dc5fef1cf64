"""Whether a description only adds to its noun, so that the sentence holds without it."""

import re

from casum.languages.english.compression import lexicon
from casum.languages.english.compression.commas import is_name_or_year, phrase_head
from casum.languages.english.compression.tree import FINITE, SUBJECTS, Word

_ARTICLES = ("a", "an", "the")
_PLACED = ("known", "born", "built", "opened", "perched", "situated", "located", "standing")
_YEAR = re.compile(r"[12]\d{3}")


def kind_of_description(noun: Word, inside: list[Word]) -> str | None:
    """What kind of description of `noun` these words are, if they add to it and no more."""
    if not is_identified(noun) or _is_speaker(noun) or any(word.low == "when" for word in inside):
        return None
    if noun.dep in SUBJECTS and noun.head.low in lexicon.BEING and _is_belittled(noun.head):
        return None  # "Lee, who sang the anthem, was only a stand-in"
    first = inside[0]
    head = phrase_head(first, first.i - 1)
    if head.i > inside[-1].i:
        return None
    if first.low in lexicon.RELATIVE_PRONOUNS:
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
    if _gives_origin(verb, inside):
        return True
    if _is_abstract(noun) or verb.low in lexicon.SCOPING or verb.under("ccomp", "oprd"):
        return False
    if verb.low in lexicon.ENDINGS and not noun.clause.is_past:
        return False
    if verb.low in ("is", "are", "was", "were", "been"):
        return _is_concrete(noun) and bool(verb.under("attr", "prep", "acomp"))
    own_doing = verb.subject is inside[0] or inside[0].low == "whose"
    # What was done to a thing may unmake it: "the gun, which was made of plastic".
    dated = _is_concrete(noun) and _ends_in_year(inside)
    return dated or (own_doing and not verb.under("auxpass")) or (noun.is_name and verb.is_past)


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
        one = _is_concrete(noun) and is_identified(noun)
        return (
            one
            or noun.clause.is_past
            or any(w.is_name or w.tag == "CD" for w in inside)
            or (is_identified(noun) and inside[0].i > noun.i)
        )
    if _is_abstract(noun) or verb.low in lexicon.SCOPING or verb.low in lexicon.ENDINGS:
        return False
    placed = following in ("in", "by") and is_name_or_year(inside[-1])
    if verb.tag != "VBG" and (placed or _ends_in_year(inside)):
        return True
    thing = noun.low in lexicon.CONCRETE or (_is_concrete(noun) and not noun.is_name)
    if verb.tag != "VBG" and thing and noun.low not in lexicon.PEOPLE:
        return noun.clause.is_past or noun.head.low in lexicon.STANDING
    return noun.clause.is_past and (verb.low in lexicon.ACCOMPANYING or verb.low in lexicon.ACTIONS)


def _ends_in_year(words: list[Word]) -> bool:
    return len(words) > 2 and words[-2].low == "in" and bool(_YEAR.fullmatch(words[-1].text))


def _is_extra_appositive(noun: Word, head: Word, inside: list[Word]) -> bool:
    if _is_abstract(noun) or (head.under("nummod") and inside[0].low not in _ARTICLES):
        return False
    if head.tag in ("NNS", "NNPS") and noun.tag in ("NN", "NNP"):
        return False  # it is the next item of a list, or the subject
    if inside[0].text[0].isdigit():
        return False  # one of a list of distances
    if any(word.tag in FINITE and word.dep not in ("relcl", "aux", "auxpass") for word in inside):
        return False
    if head.is_name:
        return _is_extra_name(noun, head, inside)
    return _is_extra_noun(noun, head, inside)


def _is_extra_name(noun: Word, head: Word, inside: list[Word]) -> bool:
    if noun.is_name:  # "Paris, Texas" needs both
        titled = inside[0].low == "the" and _is_person(head)
        return bool(head.under("prep", "poss")) or inside[0].low in ("a", "an") or titled
    # "her husband, Tom Lee,": the commas say that there is only one.
    described = noun.tag == "NN" and _is_person(noun) and bool(noun.under("poss", "prep"))
    return described and all(word.is_name or word.tag == "HYPH" for word in inside)


def _is_extra_noun(noun: Word, head: Word, inside: list[Word]) -> bool:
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
    if head.low in lexicon.VEHICLES and head.under("compound"):
        return False  # grammar can't tell "a paper boat" from "a cargo boat"
    return noun.is_name or _is_same_kind(noun, head)


def _is_same_kind(noun: Word, head: Word) -> bool:
    """Whether the appositive leaves the noun what it was. "The ship, a scale model," does not."""
    if head.low in lexicon.STANDINGS or any(word.tag == "JJS" for word in head.children):
        return True
    if noun.low in lexicon.PEOPLE:
        return _is_person(head)
    if noun.low in lexicon.VEHICLES:
        return head.low in lexicon.VEHICLES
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


def is_identified(noun: Word) -> bool:
    """Whether the noun says who or what is meant, so that nothing after it narrows it down."""
    if not noun.tag.startswith("NN") or noun.low in lexicon.CALENDAR:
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
