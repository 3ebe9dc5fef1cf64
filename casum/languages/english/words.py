"""The word classes that several parts of casum share, and the inflection of word lists."""

_IRREGULAR = {
    base: rest
    for base, *rest in (
        entry.split("/")
        for entry in """
        bear/born/bore begin/began/begun bite/bit/bitten blow/blew/blown break/broke/broken
        bring/brought build/built burn/burnt buy/bought catch/caught come/came draw/drew/drawn
        drive/drove/driven fall/fell/fallen feel/felt find/found flee/fled fly/flew/flown
        freeze/froze/frozen give/gave/given go/went/gone grow/grew/grown hold/held keep/kept
        lead/led leave/left lie/lying lose/lost make/made mean/meant mislead/misled
        mistake/mistook/mistaken misspeak/misspoke pay/paid rebuild/rebuilt
        repay/repaid ride/rode rise/rose/risen run/ran say/said see/saw/seen sell/sold send/sent
        shake/shook/shaken sing/sang/sung sink/sank/sunk sit/sat slide/slid speak/spoke
        stand/stood strike/struck swear/swore sweep/swept take/took/taken tear/tore/torn
        tell/told think/thought undo/undid/undone wake/woke/woken wear/wore win/won
        withdraw/withdrew/withdrawn write/wrote/written lay/laid meet/met steal/stole/stolen
        teach/taught spend/spent shoot/shot throw/threw/thrown fight/fought dig/dug feed/fed
        hang/hung light/lit ring/rang/rung swim/swam choose/chose/chosen become/became get/got
        hear/heard know/knew/known seek/sought spill/spilt oversee/oversaw breed/bred eat/ate
        lend/lent die/dying show/shown overtake/overtook fling/flung beat/beaten
        """.split()  # noqa: SIM905
    )
}


def word_set(text: str) -> frozenset[str]:
    """A list of words, written as a sentence is."""
    return frozenset(text.split())


def _plural(word: str) -> str:
    if word.endswith("y") and word[-2] not in "aeiou":
        return word[:-1] + "ies"
    return word + ("es" if word.endswith(("s", "sh", "ch", "x")) else "s")


def nouns(text: str) -> frozenset[str]:
    return frozenset(form for word in text.split() for form in (word, _plural(word)))


def verbs(text: str) -> frozenset[str]:
    """Every form of each verb, along with some non-words that never match anything."""
    forms = set(nouns(text))
    for verb in text.split():
        stems = [verb[:-1]] if verb.endswith("e") else [verb, verb + verb[-1]]
        forms.update(stem + ending for stem in stems for ending in ("ed", "ing"))
        forms.update(_IRREGULAR.get(verb, ()))
        if verb.endswith("y"):
            forms.add(verb[:-1] + "ied")
    return frozenset(forms)


WEEKDAY_NAMES = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
MONTH_NAMES = (
    "january", "february", "march", "april", "may", "june",
    "july", "august", "september", "october", "november", "december",
)  # fmt: skip
WEEKDAYS = frozenset(WEEKDAY_NAMES)
MONTH_ABBREVIATIONS = frozenset({"sept", *(name[:3] for name in MONTH_NAMES)}) - {"may"}
MONTHS = frozenset({*MONTH_NAMES, *(f"{short}." for short in MONTH_ABBREVIATIONS)})

SAYING = verbs("say tell report")
"""The reporting verbs that always have a speaker. One can also write a book or add a route."""
REPORTING = SAYING | verbs("announce confirm state add note write explain reveal") - {"states"}
"""Verbs that pass on someone's words without taking a side."""
SAID = word_set("said says told")
"""The forms of those that are never anything else, so that no parse is needed to know them."""
