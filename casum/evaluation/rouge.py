"""ROUGE as Perl's ROUGE-1.5.5 computes it.

rouge-score supplies the tokens and stems. It lacks the cut at the word budget, SU4, and counts
pooled over several references (its `score_multi` takes the best one), so those are here.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, islice, pairwise

from rouge_score.tokenizers import DefaultTokenizer

from casum.languages.punctuation import unicode_word
from casum.reading.language import detect_language

METRICS = ("rouge1", "rouge2", "rougeSU4")
SKIP = 4

Grams = Counter[tuple[str, ...]]


def score(
    summary: str, references: Sequence[str], words: int, stem: bool = True
) -> dict[str, float]:
    """F ×100 for each of METRICS, with the summary and every reference cut at `words`."""
    # Perl's tokens drop every letter outside ASCII, and its stems are English.
    english = detect_language(" ".join(references)) in (None, "en")
    wanted = [_grams(reference, words, stem, english) for reference in references]
    return {
        metric: _pooled_f(found, [grams[metric] for grams in wanted])
        for metric, found in _grams(summary, words, stem, english).items()
    }


@lru_cache(512)
def _grams(text: str, words: int, stem: bool, english: bool) -> dict[str, Grams]:
    kept = islice(_words(text), words)
    if english:
        tokens = [token for word in kept for token in _tokens(word, stem)]
    else:
        tokens = unicode_word().findall(" ".join(kept).casefold())
    skips: Grams = Counter(zip(tokens[:-1]))  # SU4's unigrams: Perl leaves out the last
    for gap in range(SKIP + 1):
        skips.update(zip(tokens, tokens[gap + 1 :], strict=False))
    return {"rouge1": Counter(zip(tokens)), "rouge2": Counter(pairwise(tokens)), "rougeSU4": skips}


def _words(text: str) -> Iterator[str]:
    # Perl counts a line's indentation as a word.
    lines = (line.rstrip() for line in text.splitlines())
    return chain.from_iterable(re.split(r"\s+", line) for line in lines if line)


@lru_cache(100_000)
def _tokens(word: str, stem: bool) -> list[str]:
    return DefaultTokenizer(stem).tokenize(word)


def _pooled_f(found: Grams, references: Sequence[Grams]) -> float:
    hits = sum((found & wanted).total() for wanted in references)
    total = sum(found.total() + wanted.total() for wanted in references)
    return 200 * hits / total if hits else 0.0
