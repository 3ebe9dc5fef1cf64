"""Terms as people write them: a word rather than its stem, and a name whole."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

import numpy as np

from casum.analysis.topic import Topic

# A run of capitalised words, such as "Red Cross", "Ban Ki-moon" or "Port-au-Prince".
_CAPITALISED = r"[A-ZÀ-Þ][^\W_]*(?:-[^\W\d_]+)*"
_NAME = re.compile(
    rf"(?<![\w.'’-]){_CAPITALISED}(?: (?:de |van |bin )?{_CAPITALISED}){{0,5}}(?!\w)"
)
_POSSESSIVE = re.compile(r"['’]s$")


def label_terms(topic: Topic, terms: Sequence[str]) -> list[str]:
    """A label for each term.

    A word is shown as a name only if every sentence that holds it holds the name. So "Dominican"
    may be "Dominican Republic", but "Nations" is not "United Nations" if "the nation" occurs too.
    """
    words: Counter[str] = Counter()
    for word, count in Counter(topic.language.word.findall("\n".join(topic.texts))).items():
        words[_POSSESSIVE.sub("", word)] += count
    stemmed = dict(zip(words, topic.language.stem(words), strict=True))
    spellings: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for word, count in words.items():
        spellings[stemmed[word][0]][word] += count

    names: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for name, count in _names(topic, {word for word in words if stemmed[word][1]}).items():
        parts = topic.language.word.findall(name)
        for key in {*parts, " ".join(stemmed.get(part, (part,))[0] for part in parts)}:
            names[key][name] = count

    def commonest_name(key: str) -> tuple[str, int]:
        return max(names[key].items(), key=lambda item: (item[1], len(item[0])), default=("", 0))

    def spelling(stem: str) -> str:
        return spellings[stem].most_common(1)[0][0] if spellings[stem] else stem

    def holders(stem: str) -> Iterable[int]:
        return topic.tokens.holders(topic.tokens.stems[stem]) if stem in topic.tokens.stems else ()

    def label(term: str) -> str:
        if " " in term:
            return commonest_name(term)[0] or " ".join(map(spelling, term.split(" ")))
        word = spelling(term)
        name, _ = commonest_name(word)
        if name and all(name in topic.texts[i] for i in holders(term)):
            return name
        # A word that is also written in lower case owes its capital to opening a sentence.
        return word.lower() if word.istitle() and words[word.lower()] * 4 >= words[word] else word

    return [label(term) for term in terms]


def _names(topic: Topic, stop_words: set[str]) -> Counter[str]:
    """How often each name of several words occurs, alone or within a longer one."""
    runs = Counter(run for text in topic.texts if not text.isupper() for run in _NAME.findall(text))
    whole: Counter[str] = Counter()
    for run, count in runs.items():
        first, _, rest = run.partition(" ")
        whole[rest if first in stop_words else run] += count  # "The Red Cross"
    names: Counter[str] = Counter()
    for run, count in whole.items():
        parts = run.split(" ")
        for start in range(len(parts)):
            for end in range(start + 1, len(parts) + 1):
                name = " ".join(parts[start:end])
                if name in whole and (" " in name or "-" in name):
                    names[name] += count
    return names


def sentences_with(topic: Topic, terms: Sequence[str]) -> list[int]:
    """The sentences that hold any of `terms`."""
    tokens = topic.tokens
    rows = tokens.rows
    found: set[int] = set()
    for term in terms:
        ids = [tokens.stems.get(stem, -1) for stem in term.split(" ")]
        starts = np.arange(len(rows) - len(ids) + 1)
        for offset, wanted in enumerate(ids):
            at = starts + offset
            starts = starts[(tokens.ids[at] == wanted) & (rows[at] == rows[starts])]
        found.update(rows[starts].tolist())
    return sorted(found)
