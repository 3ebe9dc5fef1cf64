"""Seed words for opinions. Word vectors find their neighbours, so the lists stay short."""

from casum.languages.english.words import word_set

_PRAISE = word_set("love great good excellent amazing perfect nice beautiful cute recommend happy")
_BLAME = word_set("hate terrible bad awful disappointed sad unfortunately waste return")
_VIRTUES = word_set("comfortable easy fast friendly clean helpful reliable soft sturdy quiet")
_FAULTS = word_set(
    "broken uncomfortable difficult slow rude dirty flimsy noisy expensive problem poor "
    "too failed leak"
)
VERDICTS = (sorted(_PRAISE), sorted(_BLAME))
LEANINGS = (sorted(_PRAISE | _VIRTUES), sorted(_BLAME | _FAULTS))
