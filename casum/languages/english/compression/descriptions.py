"""Whether a description only adds to its noun, so that the sentence holds without it.

A description can undo its noun in any words at all: "Judge Harlow, a glove with button eyes". So
it may go only if it is of a class known to be safe: a calling, a kind of place, a deed, an origin.
"""

from casum.languages.english.compression import lexicon
from casum.languages.english.compression.commas import is_name_or_year, phrase_head
from casum.languages.english.compression.tree import FINITE, SUBJECTS, Tree, Word

_ARTICLES = ("a", "an", "the")
_PLACED = ("known", "born", "built", "opened", "perched", "situated", "located", "standing")
_THINGS = (lexicon.CONCRETE - lexicon.PEOPLE) | lexicon.STANDINGS
_RECENT = lexicon.RELATIVE_DAYS | lexicon.WEEKDAYS | {"last", "this", "ago", "recently", "newly"}


def kind_of_description(tree: Tree, noun: Word, inside: list[Word]) -> str | None:
    """What kind of description of `noun` these words are, if they add to it and no more."""
    if not is_identified(noun) or _is_speaker(noun) or _is_abstract(noun):
        return None
    if noun.dep in SUBJECTS and noun.head.low in lexicon.BEING and _is_belittled(noun.head):
        return None  # "Lee, who sang the anthem, was only a stand-in"
    first = inside[0]
    head = phrase_head(first, first.i - 1)
    if head.i > inside[-1].i or any(word.low == "when" for word in inside):
        return None
    if first.low != "where" and any(
        w.low in lexicon.KIN and w.under("poss", "prep") for w in inside
    ):
        return None
    if first.low in lexicon.RELATIVE_PRONOUNS:
        return "relative clause" if _is_extra_relative(tree, noun, head, inside) else None
    if head.tag in ("VBN", "VBD", "VBG") and (first is head or first.low in lexicon.LEAD_INS):
        return "participle clause" if is_extra_participle(tree, noun, head, inside) else None
    return "appositive" if _is_extra_appositive(noun, head, inside) else None


def _is_extra_relative(tree: Tree, noun: Word, verb: Word, inside: list[Word]) -> bool:
    if verb.tense.tag not in FINITE or verb.tense.low in ("will", "wo"):
        return False
    if verb.low in lexicon.BEING:
        return any(_is_same_kind(noun, kind) for kind in verb.under("attr"))
    if inside[0].low == "where":  # in "legal in Varnia, where a doctor agrees" it means "if"
        return _is_known(noun) and (verb.is_past or noun.clause.is_past)
    if verb.under("auxpass") or (verb.low in lexicon.MAKING and not verb.under("dobj")):
        return _is_plain_origin(tree, noun, verb, inside)
    own_doing = verb.subject is inside[0] or inside[0].low == "whose"
    return own_doing and verb.low not in lexicon.SCOPING and not verb.under("ccomp", "oprd")


def is_extra_participle(tree: Tree, noun: Word, verb: Word, inside: list[Word]) -> bool:
    """Whether the participle adds a fact. In "the car, driven hard, stalls" it sets a condition."""
    following = next((word.low for word in inside if word.i > verb.i and word.dep != "prt"), "")
    if noun.clause.tense.tag == "MD" and noun.clause.tense.low != "will":
        return False
    if following in ("as", "on", "like") and verb.low not in _PLACED:
        return False  # "dressed as", "based on"
    if verb.tag != "VBG" and _is_plain_origin(tree, noun, verb, inside):
        return is_identified(noun) or noun.clause.is_past  # not "Built on clay, a house cracks"
    return noun.clause.is_past and verb.low in lexicon.ACCOMPANYING and not _is_abstract(noun)


def _is_plain_origin(tree: Tree, noun: Word, verb: Word, inside: list[Word]) -> bool:
    """Whether it tells how a known kind of thing came to be, and gives the lie to nothing.

    "The dam, built in 1962," is plain. A stone "carved last year" and a bridge "built of
    matchsticks" are not, and nor is any origin in a sentence that calls something medieval.
    """
    if not _is_known(noun) or not verb.under("prep", "agent", "dobj", "npadvmod", "oprd"):
        return False
    if verb.low not in lexicon.MAKING:
        return verb.low in lexicon.DESCRIBING or inside[-1].text.isdigit()  # "refitted in 1998"
    rest = [word for word in tree.words if word not in inside]
    return (
        not any(word.low in _RECENT for word in inside)
        and not any(word.low in lexicon.AGES for word in rest)
        and all(_is_plain_source(word) for word in inside if word.dep == "pobj")
    )


def _is_plain_source(noun: Word) -> bool:
    """Whether it is a time, a place, a maker or a building material."""
    return (
        is_name_or_year(noun)
        or noun.low in lexicon.MATERIALS
        or _is_known(noun)
        or _is_person(noun)
    )


def _is_known(noun: Word) -> bool:
    """Whether it is a person, a place, a firm or another listed kind of thing.

    A name after "the" says its kind in its last word: "the Askel Dam", but not "the Orsk Stone".
    """
    initials = noun.text.isupper()
    return noun.low in lexicon.CONCRETE or (noun.is_name and (initials or not noun.under("det")))


def _is_extra_appositive(noun: Word, head: Word, inside: list[Word]) -> bool:
    if inside[0].text[0].isdigit() or (head.under("nummod") and inside[0].low not in _ARTICLES):
        return False  # one of a list of distances
    if head.tag in ("NNS", "NNPS") and noun.tag in ("NN", "NNP"):
        return False  # it is the next item of a list, or the subject
    if any(word.tag in FINITE and word.dep not in ("relcl", "aux", "auxpass") for word in inside):
        return False
    if head.is_name and not noun.is_name:
        # In "her husband, Tom Lee," the commas say that there is only one.
        described = noun.tag == "NN" and _is_person(noun) and bool(noun.under("poss", "prep"))
        return described and all(word.is_name or word.tag == "HYPH" for word in inside)
    if head.low == "old":
        return noun.is_name and inside[0].low in ("a", "an")
    titled = noun.is_name and _is_person(head) and head.tag == "NN"
    article = inside[inside[0].low in lexicon.LEAD_INS and len(inside) > 1].low in _ARTICLES
    # With none of these it is part of the name, as in "Paris, Texas".
    return bool(titled or article or head.under("poss", "prep")) and _is_same_kind(noun, head)


def _is_same_kind(noun: Word, kind: Word) -> bool:
    """Whether calling the noun this leaves it what it was. "The ship, a scale model," does not."""
    if kind.low == "one":  # "one of the oldest airlines"
        return any(_is_same_kind(noun, w) for of in kind.under("prep") for w in of.under("pobj"))
    if kind.low == noun.low and kind.under("compound"):
        return False  # it is said again to be narrowed: "Calder Castle, a sand castle"
    if kind.tag == "JJS":  # "the oldest in the fleet"
        return bool(kind.under("prep"))
    if any(word.low in lexicon.ROLES for word in (noun, *noun.under("compound"))):
        return _is_person(kind)
    if kind.low in lexicon.VEHICLES:  # grammar can't tell "a paper boat" from "a cargo boat"
        return (noun.is_name or noun.low in lexicon.VEHICLES) and not kind.under("compound")
    if noun.is_name:
        return kind.low in _THINGS or _is_person(kind)
    return kind.low in lexicon.STANDINGS or (kind.low in _THINGS and noun.low in _THINGS)


def _is_person(noun: Word) -> bool:
    """Whether it is a calling. An "-er" is one if it does a known thing: a baker, not a hamster."""
    low = noun.low.removesuffix("s")
    if noun.low in lexicon.ROLES or low.endswith(("ist", "ian", "man")):
        return True
    # The verb may end a compound, as in "shipbuilder".
    deeds = (low[start:-2] + "ing" for start in range(len(low) - 4))
    return low.endswith(("er", "or")) and not lexicon.HARMLESS.isdisjoint(deeds)


def _is_belittled(verb: Word) -> bool:
    return any(word.low in ("only", "merely", "just") for word in verb.own_words())


def _is_abstract(noun: Word) -> bool:
    if noun.is_name and not noun.under("det", "poss") and noun.under("compound"):
        return False  # "Ostmark Paper"
    derived = noun.low.endswith(("tion", "ment", "ance", "ness"))
    return noun.low in lexicon.ABSTRACT or (derived and not _is_known(noun))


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
