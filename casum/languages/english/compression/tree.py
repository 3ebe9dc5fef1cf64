"""A parsed sentence as plain Python objects, with its quotations marked."""

from dataclasses import dataclass, field
from operator import attrgetter

from spacy.tokens import Doc

from casum.document import Span
from casum.languages.english.compression import lexicon
from casum.languages.quotations import quoted_spans

DATELINE_TAG, DATELINE_DEP = "XX", "meta"
"""The labels of the one token that holds a dateline."""
FINITE = frozenset({"VBD", "VBZ", "VBP", "MD"})
SUBJECTS = ("nsubj", "nsubjpass", "expl", "csubj")
DASHES = frozenset({"—", "–", "--", "―", "-"})
_INNER = frozenset({"relcl", "acl", "advcl", "appos", "ccomp", "conj", "parataxis"})
_NOUN_PHRASE = ("DT", "JJ", "NN", "PO")
_END_MARKS = frozenset(".!?,;:")


@dataclass(slots=True, eq=False)
class Word:
    """A token. Reading spaCy's own is too slow to do more than once."""

    i: int
    text: str
    low: str
    tag: str
    dep: str
    start: int
    head: "Word" = field(init=False, repr=False)
    children: list["Word"] = field(default_factory=list, repr=False)

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def is_name(self) -> bool:
        return self.tag.startswith("NNP") and self.text[0].isupper()

    def under(self, *deps: str) -> list["Word"]:
        """Its children with any of these labels."""
        return [child for child in self.children if child.dep in deps]

    def subtree(self) -> list["Word"]:
        words = [self]
        for word in words:
            words.extend(word.children)
        return sorted(words, key=attrgetter("i"))

    def own_words(self) -> list["Word"]:
        """This verb's clause, without the clauses and descriptions inside it."""
        words = [self]
        for word in words:
            words.extend(
                child
                for child in word.children
                if child.dep not in _INNER or (child.dep == "conj" and child.tag[:2] != "VB")
            )
        return words

    def attach(self, head: "Word", dep: str) -> None:
        if self.head is not self:
            self.head.children.remove(self)
        self.head, self.dep = head, dep
        if head is not self:
            head.children.append(self)

    @property
    def tense(self) -> "Word":
        """The word that carries this verb's tense: its first auxiliary, or itself."""
        if auxiliaries := self.under("aux", "auxpass"):
            return auxiliaries[0]
        shares = self.dep == "conj" and self.tag not in FINITE and not self.under(*SUBJECTS)
        return self.head.tense if shares else self

    @property
    def is_past(self) -> bool:
        """Whether this verb is in the past tense or the present perfect."""
        tense = self.tense
        return tense.tag == "VBD" or (tense.low in ("has", "have") and self.tag == "VBN")

    @property
    def has_figure(self) -> bool:
        """Whether this verb's own clause holds a number, or a word such as "half" or "every"."""
        return any(word.tag == "CD" or word.low in lexicon.SHARES for word in self.own_words())

    @property
    def is_forced(self) -> bool:
        """Whether its subject is a storm, a fire or the like, which has no motive to qualify it."""
        return self.subject is not None and self.subject.low in lexicon.FORCES

    @property
    def clause(self) -> "Word":
        """The nearest verb at or above this word."""
        return self if self.tag.startswith("VB") or self.head is self else self.head.clause

    @property
    def subject(self) -> "Word | None":
        if subjects := self.under(*SUBJECTS):
            return subjects[0]
        return self.head.subject if self.dep == "conj" else None


@dataclass(frozen=True)
class Tree:
    """A sentence without its dateline. Offsets count from the start of the whole text."""

    text: str
    words: list[Word]
    root: Word | None
    """The main verb, if the parse found exactly one, finite and with a subject."""
    quotations: list[Span]
    stop: int
    """How many words come before the closing punctuation, which in a sentence that was cut short
    may be a comma. So a word follows every comma before `stop`."""

    def low(self, i: int) -> str:
        return self.words[i].low if 0 <= i < len(self.words) else ""

    def tag(self, i: int) -> str:
        return self.words[i].tag if 0 <= i < len(self.words) else ""

    def is_dash(self, i: int) -> bool:
        """A hyphen is a dash only with a space on each side."""
        if self.low(i) != "-":
            return self.low(i) in DASHES
        return self.text[self.words[i].start - 1 : self.words[i].end + 1] == " - "

    def extent(self, head: Word) -> range:
        """The words of `head`'s phrase less its outer commas, or none if others interrupt it."""
        phrase = head.subtree()
        inner = [w.i for w in phrase if w.dep != "punct" or w.tag in ("-LRB-", "-RRB-", "''", "``")]
        if not inner:
            return range(0)
        extent = range(inner[0], inner[-1] + 1)
        members = {word.i for word in phrase}
        unbroken = all(i in members or self.words[i].dep == "punct" for i in extent)
        return extent if unbroken else range(0)


def read(doc: Doc) -> Tree:
    """The tree of a parsed sentence."""
    columns = doc.to_array(["ORTH", "TAG", "DEP", "SPACY", "IDX", "HEAD"]).reshape(-1, 6).T
    strings = doc.vocab.strings
    texts, tags, deps = ([strings[key] for key in keys] for keys in columns[:3].tolist())
    spaces, starts, steps = columns[3:].astype("int64").tolist()
    sentence = "".join([text + " " * space for text, space in zip(texts, spaces, strict=True)])
    skip = int(tags[:1] == [DATELINE_TAG] and deps[0] == DATELINE_DEP and steps[0] > 0)
    lows = list(map(str.lower, texts))
    fields = (column[skip:] for column in (texts, lows, tags, deps, starts))
    words = list(map(Word, range(len(texts) - skip), *fields))
    for word, step in zip(words, steps[skip:], strict=True):
        word.head = words[max(word.i + step, 0)]
        if word.head is not word:
            word.head.children.append(word)
    stop = len(words)
    while stop and words[stop - 1].text in _END_MARKS:
        stop -= 1
    return Tree(sentence, words, _main_verb(words), quoted_spans(sentence), stop)


def _main_verb(words: list[Word]) -> Word | None:
    """The sentence's one finite verb, once the parser's usual slips are mended."""
    _mend_description(words)
    roots = [word for word in words if word.head is word]
    if len(roots) != 1:
        return None
    root = roots[0]
    if root.tag.startswith("NN") and not root.under(*SUBJECTS):
        root = _promote_participle(root)
        _split_compound(root)
    elif root.tag == "NNS" and root.under("dobj"):
        root.tag = "VBZ"
    elif root.tag == "VB" and root.tense is root and root.under("nsubj"):
        root.tag = "VBP"
    _mend_subject(root, words)
    _mend_past_tense(root)
    return root if root.tense.tag in FINITE and root.under(*SUBJECTS) else None


def _mend_subject(root: Word, words: list[Word]) -> None:
    if words[0].dep in SUBJECTS and words[0].tag in ("VB", "JJ") and words[0].under("appos"):
        words[0].tag = "NNP"  # a name that the tagger has not met
    subjects = root.under("nsubj")
    if subjects and subjects[0].tag == "JJ" and subjects[0].under("det") and root.tag == "VBZ":
        subjects[0].tag = "NN"  # "the mosaic"
    if len(subjects) == 2 and words[0].tag == "VBG" and words[0].head is subjects[0]:
        words[0].attach(root, "advcl")  # "Singing hymns, the pilgrims ..."
        subjects[0].attach(words[0], "dobj")


def _mend_past_tense(root: Word) -> None:
    """A main verb in "-ed" with no auxiliary is a past tense, though tagged as a participle."""
    if root.tag == "VBN" and root.tense is root and not root.under("agent"):
        root.tag = "VBD"
    for verb in root.under("conj"):
        if verb.tag == "VBN" and verb.tense is root and root.tag == "VBD" and verb.under("dobj"):
            verb.tag = "VBD"


def _promote_participle(noun: Word) -> Word:
    """The parser's commonest slip reads "A gale swept through" as a noun and its participle."""
    words = noun.subtree()
    marks = [word for word in words if word.text in (",", "—", "–", "--")]
    marks = [mark for mark in marks if not mark.head.under("conj") or mark.head is noun]
    after_aside = marks[1].i + 1 if len(marks) > 1 else None
    verbs = [
        word
        for word in words
        if word.dep == "acl"
        and word.tag in ("VBN", "VBD")
        and (word.head is noun or word.i == after_aside)
        and sum(mark.i < word.i for mark in marks) % 2 == 0
    ]
    if not verbs or (verbs[-1].under("agent") and verbs[-1].tag == "VBN"):
        return noun
    verb = verbs[-1]
    others = [word for word in noun.children if word.i > verb.i]
    results = [word for word in others if (word.dep, word.tag) == ("acl", "VBG")]
    if any(w.dep not in ("punct", "advcl", "cc", "conj") and w not in results for w in others):
        return noun
    verb.attach(verb, "ROOT")
    noun.attach(verb, "nsubj")
    for word in others:
        word.attach(verb, "advcl" if word in results else word.dep)
    return verb


def _split_compound(noun: Word) -> None:
    """Another slip reads "A pipe burst" or "the brewery exports" as one noun."""
    subjects = [
        w
        for w in noun.children
        if w.i == noun.i - 1 and (w.dep == "compound" or w.low in lexicon.FORCES)
    ]
    tensed = noun.tag == "NNS" or noun.low in lexicon.PLAIN_PASTS
    if subjects and tensed and noun.low in lexicon.DEEDS and noun.under("det"):
        for word in noun.under("det", "amod", "nmod", "compound", "poss"):
            if word is not subjects[0]:
                word.attach(subjects[0], word.dep)
        subjects[0].dep, noun.tag = "nsubj", "VBZ" if noun.tag == "NNS" else "VBD"


def _mend_description(words: list[Word]) -> None:
    """In "The mill, rebuilt in 1998, lost its roof" it may miss that "lost" is the main verb."""
    commas = [word.i for word in words[1:-1] if word.text == ","]
    if len(commas) < 2 or any(w.tag[:2] not in _NOUN_PHRASE for w in words[: commas[0]]):
        return
    first, second = commas[:2]
    noun, inner, verb = words[first - 1], words[first + 1], words[second + 1]
    main = verb.head if verb.dep in ("aux", "auxpass") else verb
    if (noun.head is main and main.head is main) or noun.tag[:2] != "NN" or main.i < verb.i:
        return
    listed = len(commas) > 2 or any(word.low == "and" for word in words[second:])
    acts = verb.low in lexicon.DEEDS and verb.low.endswith("s") and noun.tag in ("NN", "NNP")
    if verb.tag == "NNS" and acts and not listed and noun.head is noun:
        verb.tag = "VBZ"
    if verb.tag not in (*FINITE, "VBN"):
        return
    if inner.low in ("which", "who") and inner.head.dep == "relcl" and inner.head.i < second:
        inner = inner.head
        if listed or noun.head is not noun:
            return
    elif inner.tag in ("VBN", "VBD") and (
        inner.low in lexicon.DESCRIBING or not (listed or verb.tag == "VBN")
    ):
        inner.tag, inner.dep = "VBN", "acl"
    else:
        return
    main.attach(main, "ROOT")
    noun.attach(main, "nsubj")
    inner.attach(noun, inner.dep)
    _gather(words[: first + 1], noun)
    _gather(words[first + 1 : second], inner)
    _gather(words[second:], main)


def _gather(phrase: list[Word], head: Word) -> None:
    """Hang from `head` each word of the phrase that hangs from nothing inside it."""
    for word in phrase:
        if word is not head and (word.head is word or word.head not in phrase):
            word.attach(head, "oprd" if word.dep == "ROOT" else word.dep)
