"""Whether a wording can be understood away from its document."""

import re
from collections import defaultdict
from typing import NamedTuple

from spacy.tokens import Doc

from casum.languages.english.claims import is_negation
from casum.languages.english.stems import content_stems
from casum.languages.english.words import REPORTING, word_set
from casum.languages.parse import Antecedent, Flaw, Reading, Surroundings, Tense
from casum.languages.quotations import quoted_spans
from casum.languages.wording import Wording

_HE = word_set("he him his she her hers")
_THEY = word_set("they them their theirs")
_IT = word_set("it its")
_WE = word_set("we us our ours")
_SPEAKER = _WE | word_set("i me my you your")
_POINTING = word_set("this these those that such")
_REFERRING = _HE | _THEY | _IT | _POINTING | {"one"}
_TIMES = word_set("year month week weekend summer winter spring autumn fall season century decade")
_CONNECTIVES = word_set(
    "additionally afterward afterwards also and anyway besides but consequently elsewhere "
    "finally furthermore hence however indeed instead later likewise meanwhile moreover "
    "nevertheless nonetheless nor or otherwise plus separately similarly so still subsequently "
    "then therefore thus yet"
)
_AT_FIRST = word_set("initially originally")
_AFTER_THAT = word_set("also then later afterward afterwards subsequently")
_OPENS_BACKWARD = re.compile(
    r"\W*(?:another|others?|both(?! \w+(?: \w+)? and )|neither of|as a result|even so"
    r"|(?:in (?:addition|response|turn|contrast|fact|other words|return)|further)(?=,)"
    r"|at the (?:same )?time(?=,)|for (?:example|instance)|on the other hand"
    r"|(?:all|both|each|many|most|none|several|some) (?:was|were|is|are|has|have|had)"
    r"|(?:since|until) then|the (?:same|other|rest))\b",
    re.IGNORECASE,
)
_TRAILS_OFF = re.compile(r"\b(?:and|but|or|so|because|although|however)\W*(?:\.\.|…)\W*$")
_END_MARK = re.compile(r"(?<![.:] )(?<!\.)[.!][\"'”’»)\]]*$")
_ABOUT_A_PART = re.compile(r"(?:^|[.!?]\s+)The [a-z][^.!?]*[.!?]+\s*$")
_SUBJECTS = word_set("nsubj nsubjpass csubj csubjpass expl")
_ACTORS = _SUBJECTS | {"dobj", "poss"}
_FINITE = word_set("VBD VBZ VBP MD")
_PART_OF_NAME = word_set("compound det appos")
_NAMING = word_set("prep relcl acl appos poss")
# "The police" needs no introduction, and "the trial" needs one wherever it stands.
_ALWAYS_KNOWN = word_set(
    "police government authorities army military public weather economy media world toll"
)
_NEVER_KNOWN = word_set(
    "trial case suit lawsuit deal move decision announcement bill plan study suspect suspects "
    "man men woman women boy girl pair couple company group firm agency latter"
)


class _Word(NamedTuple):
    text: str
    lower: str
    tag: str
    dep: str
    place: int
    head: int
    start: int


class Reader:
    """Reads the wordings of one sentence."""

    def __init__(self, doc: Doc, text: str, surroundings: Surroundings) -> None:
        self.before, self.relative_times = surroundings.before, surroundings.relative_times
        self.subjective, self.terse = surroundings.subjective, surroundings.fragments
        self.first_person, self.spoken = surroundings.first_person, surroundings.spoken
        # Reading a Token's attributes one by one is several times slower.
        names = doc.to_array(["ORTH", "LOWER", "TAG", "DEP"]).T.tolist()
        steps, starts = doc.to_array(["HEAD", "IDX"]).astype(int).T.tolist()
        heads = (place + step for place, step in enumerate(steps))
        columns = ([doc.vocab.strings[key] for key in keys] for keys in names)
        self.words = list(map(_Word, *columns, range(len(doc)), heads, starts))
        self.quoted = {at for span in quoted_spans(text) for at in range(*span)}

    def read(self, wording: Wording) -> Reading:
        kept = [w for a, b in wording.kept for w in self.words if a <= w.start < b]
        nouns, surnames = self._unintroduced(kept)
        flaw = self._flaw(wording.text, kept)
        leans_on = (
            None if flaw not in (None, Flaw.RELATIVE_DATE) else self._leans_on(wording.text, kept)
        )
        if leans_on and not self.before:
            flaw, leans_on = Flaw.NO_ANTECEDENT, None
        # A cut may have taken the very words that the next sentence points at.
        whole = all(cut.routine for cut in wording.cuts)
        supplies = list(Antecedent) if any(map(_is_person, kept)) else [Antecedent.CONTEXT]
        return Reading(
            flaw,
            leans_on,
            frozenset(supplies if whole else ()),
            nouns,
            surnames,
            self._tense(kept),
            any(w.lower in _WE and w.text != "US" and not self._is_quoted(w) for w in kept),
            self._event(kept),
            self._main_verb_has(_AT_FIRST, kept) and not any(w.lower == "but" for w in kept),
        )

    def _tense(self, kept: list[_Word]) -> Tense:
        """That of its least settled main or reported clause."""
        main = {w.place for w in kept if w.dep == "ROOT"}
        for word in kept:
            if word.dep in ("ccomp", "conj") and word.head in main and word.tag.startswith("VB"):
                main.add(word.place)
        tenses = {self._clause_tense(self.words[place]) for place in main}
        return next(
            tense
            for tense in (Tense.OPEN, Tense.PRESENT, Tense.PAST)
            if tense in tenses | {Tense.PAST}
        )

    def _clause_tense(self, verb: _Word) -> Tense:
        own = [word for word in self.words if word.head == verb.place]
        finite = next((word for word in own if word.dep.startswith("aux")), verb)
        # "It was not clear whether", "There was no word on when": a later report may know.
        if finite.tag == "MD" or self._leaves_a_question(verb):
            return Tense.OPEN
        perfect = finite is not verb and finite.lower in ("has", "have") and verb.tag != "VBG"
        # "has not been found", "has so far raised"
        if perfect and any(w.dep == "neg" or w.lower in ("yet", "far") for w in own):
            return Tense.PRESENT
        if finite.tag not in ("VBZ", "VBP") or perfect or verb.lower in REPORTING:
            return Tense.PAST
        # "plans to close", "is expected to rise", "is due to launch"
        holders = {verb.place, *(word.place for word in own if word.dep == "acomp")}
        intends = any(w.dep == "xcomp" and w.head in holders for w in self.words)
        return Tense.OPEN if intends or verb.tag == "VBG" else Tense.PRESENT

    def _leaves_a_question(self, verb: _Word) -> bool:
        after = self.words[verb.place + 1 : verb.place + 7]
        is_denied = verb.lower in ("is", "was") and any(is_negation(w.lower) for w in after[:2])
        return is_denied and any(w.tag[0] == "W" or w.lower in ("whether", "if") for w in after)

    def _event(self, kept: list[_Word]) -> frozenset[str]:
        for word in kept:
            if word.dep in _SUBJECTS and (verb := self.words[word.head]).dep in ("ROOT", "ccomp"):
                stems = frozenset(content_stems(f"{word.text} {verb.text}"))
                if len(stems) == 2 and verb.lower not in REPORTING:
                    return stems
        return frozenset()

    def _flaw(self, text: str, kept: list[_Word]) -> Flaw | None:
        if not self._is_statement(text, kept):
            return Flaw.FRAGMENT
        if not _is_balanced(text):
            return Flaw.UNCLOSED
        outside = [w for w in kept if w.text[0].isalnum() and not self._is_quoted(w)]
        if len(outside) < 2:
            return Flaw.NO_SPEAKER
        speaks = any(w.lower in _SPEAKER and w.tag[:3] == "PRP" and w.text != "US" for w in outside)
        if speaks and not self.first_person:
            return Flaw.FIRST_PERSON
        if not self.subjective and self.relative_times.search(text):
            return Flaw.RELATIVE_DATE
        return None

    def _leans_on(self, text: str, kept: list[_Word]) -> Antecedent | None:
        dangling = {
            word.lower
            for at, word in enumerate(kept)
            if word.lower in _REFERRING and self._dangles(word, kept[:at])
        }
        if dangling & _HE:
            return Antecedent.PERSON
        words = [w.lower for w in kept if w.text[0].isalnum()]
        links = (
            (words[0] in _CONNECTIVES and not self.spoken)
            or "however" in words
            or "meanwhile" in words
        )
        # A first sentence was written to stand alone, even if it is about "another" quake.
        again = self.before and (
            self._main_verb_has(_AFTER_THAT, kept) or _OPENS_BACKWARD.match(text)
        )
        return Antecedent.CONTEXT if dangling or links or again else None

    def _main_verb_has(self, adverbs: frozenset[str], kept: list[_Word]) -> bool:
        return any(w.lower in adverbs and self.words[w.head].dep == "ROOT" for w in kept)

    def _is_statement(self, text: str, kept: list[_Word]) -> bool:
        if (
            "?" in text[-3:]
            or text.endswith(":")
            or not (self.subjective or _END_MARK.search(text) or self._is_an_order(kept))
        ):
            return False
        if _TRAILS_OFF.search(text[-20:]):
            return False
        # "Boils fast" is all that a terse review has to say, and capitals defeat the parser.
        if self.terse or text.isupper():
            return " " in text
        if self._is_an_order(kept):  # an action in a memo, and "Click here" in news
            return self.first_person and not self.subjective and text.count(" ") >= 3
        clauses = {w.head for w in kept if w.dep in _SUBJECTS}
        finite = {w.head if w.dep.startswith("aux") else w.place for w in kept if w.tag in _FINITE}
        subordinate = {w.head for w in kept if w.dep == "mark"}
        main = {w.place for w in kept if w.dep in ("ROOT", "ccomp")} - subordinate
        # In "Budget: We have spent it", the parser hangs the clause from its label.
        label = next((w.place for w in kept[1:4] if w.text == ":"), len(self.words))
        main |= {place for place in clauses - subordinate if place > label}
        if clauses & finite & main:
            return text.count(" ") >= 2
        # A first sentence with a verb in it is far likelier misparsed than a fragment.
        is_first = not self.before and not self.subjective and text.count(" ") >= 5
        return is_first and any(word.tag.startswith("VB") for word in kept)

    def _is_an_order(self, kept: list[_Word]) -> bool:
        verb = kept[kept[0].lower == "please" and len(kept) > 1]
        return verb.tag == "VB" and verb.dep == "ROOT" and not self.terse

    def _is_quoted(self, word: _Word) -> bool:
        return word.start in self.quoted

    def _dangles(self, word: _Word, earlier: list[_Word]) -> bool:
        """A pronoun or "this" with nothing in the sentence to stand for."""
        head, quoted = self.words[word.head], self._is_quoted(word)
        if word.lower == "one":  # "Phil is not wearing one"
            is_bare = word.dep == "dobj" and not any(w.head == word.place for w in self.words)
            return is_bare and not any(w.tag in ("NN", "NNS", "CD") for w in earlier)
        if self.subjective and word.lower not in _HE:
            # "It" is the thing under review, unless the last sentence was about "the charger".
            is_subject = word.lower in ("it", "they") and head.dep == "ROOT" and not earlier
            return is_subject and bool(_ABOUT_A_PART.search(self.before[-200:]))
        if word.lower in _POINTING:
            defined = any(w.head == word.place and w.dep in _NAMING for w in self.words)
            if word.tag not in ("DT", "PDT") or head.lower in _TIMES or defined:
                return False
            if word.dep == "det" and not quoted:
                # In a report's first sentence, "this study" is the report itself.
                is_shown = not earlier or head.lower in _NEVER_KNOWN  # "this man", of a caption
                return bool(self.before) or (is_shown and not self.first_person)
        elif word.lower == "it" and self._is_empty_it(word):
            return False
        elif word.dep in _SUBJECTS and head.dep in ("ROOT", "parataxis"):
            return True
        elif not quoted and self._comes_before_its_noun(word):
            return False
        if word.lower in _HE:
            # In '"...," he said', the names inside the quotation are not the speaker's.
            return not any(
                (w.tag == "NNP" or _is_person(w)) and (quoted or not self._is_quoted(w))
                for w in earlier
            )
        return not any(w.tag.startswith("NN") for w in earlier)

    def _comes_before_its_noun(self, word: _Word) -> bool:
        """As in "In its third week, the film ...": an opening phrase, then the subject."""
        top = word
        while self.words[top.head].head != top.head:
            top = self.words[top.head]
        return top.dep in ("prep", "advcl") and any(
            w.head == top.head and w.dep in _SUBJECTS and w.place > word.place and w.tag[:2] == "NN"
            for w in self.words
        )

    def _is_empty_it(self, word: _Word) -> bool:
        """As in "It is unclear whether..." or "It is no secret that..."."""
        roles = {w.dep for w in self.words if w.head == word.head}
        asks = any(w.lower == "whether" and w.place > word.place for w in self.words)
        return (asks or "ccomp" in roles) and bool(roles & {"acomp", "attr", "auxpass"})

    def _unintroduced(self, kept: list[_Word]) -> tuple[frozenset[str], frozenset[str]]:
        """The stems of the nouns, and the surnames, that it takes as known."""
        nouns, surnames = [], []
        if not self.subjective:
            dependents = defaultdict(list)
            for word in kept:
                dependents[word.head].append(word)
            for word in {word.lower: word for word in reversed(kept)}.values():  # first uses
                own = dependents[word.place]
                if word.tag.startswith("NN") and self._is_bare_surname(word, own):
                    surnames.append(word.text)
                elif self.before and self._is_bare_noun(word, own):
                    nouns += content_stems(word.text)
        return frozenset(nouns), frozenset(surnames)

    def _is_bare_surname(self, word: _Word, own: list[_Word]) -> bool:
        if not word.text[0].isupper() or word.text.isupper():
            return False
        titled = self.words[word.place - 1].text.rstrip(".") in ("Mr", "Mrs", "Ms", "Dr")
        return titled or (word.dep in _ACTORS and not any(w.dep in _PART_OF_NAME for w in own))

    def _is_bare_noun(self, word: _Word, own: list[_Word]) -> bool:
        # An adjective can be the head too: "the 84-year-old", "the accused".
        if (
            word.tag not in ("NN", "NNS", "JJ")
            or word.dep == "compound"
            or word.lower in _ALWAYS_KNOWN
        ):
            return False
        if not any(w.lower == "the" for w in own):
            return False
        if any(w.dep in _NAMING or w.tag.startswith("NNP") for w in own) or word.dep == "appos":
            return False
        is_main_subject = word.dep in _SUBJECTS and self.words[word.head].dep in ("ROOT", "ccomp")
        return is_main_subject or word.lower in _NEVER_KNOWN


def _is_person(word: _Word) -> bool:
    """Whether a "he" or "she" could stand for it, as far as grammar can tell."""
    singular = word.tag == "NNP" or word.lower in _HE or (word.tag == "NN" and word.dep != "dobj")
    return singular and word.dep in _ACTORS


def _is_balanced(text: str) -> bool:
    doubles = sum(map(text.count, ('"', "“", "”", "``", "''")))
    return doubles % 2 == 0 and all(text.count(a) == text.count(b) for a, b in ("()", "[]", "«»"))
