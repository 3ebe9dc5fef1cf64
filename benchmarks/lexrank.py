"""sumy's LexRank, the yardstick for a summary."""

import contextlib
from collections.abc import Sequence

from sumy.models.dom import ObjectDocumentModel, Paragraph, Sentence
from sumy.nlp.stemmers import Stemmer
from sumy.summarizers.lex_rank import LexRankSummarizer
from sumy.utils import get_stop_words

from casum.languages.punctuation import unicode_word


class Words:
    """sumy's own tokenizer needs a download from NLTK. This one is quicker, which favours sumy."""

    @staticmethod
    def to_words(text: str) -> list[str]:
        """Without numbers, as sumy's."""
        return [word for word in unicode_word().findall(text) if word[0].isalpha()]


def lexrank(articles: Sequence[Sequence[str]], language: str = "english", words: int = 250) -> str:
    """The best sentences that fit in `words`, with sumy's stemmer and stop words if it has them."""

    def fitting(ranked: list) -> list:
        chosen, left = [], words
        for each in ranked:
            if (length := len(str(each.sentence).split())) <= left:
                chosen.append(each)
                left -= length
        return chosen

    summarizer = LexRankSummarizer()
    with contextlib.suppress(LookupError, ValueError):  # ValueError: it needs another package
        stemmer = Stemmer(language)
        stemmer("word")
        summarizer = LexRankSummarizer(stemmer)
    with contextlib.suppress(LookupError):
        summarizer.stop_words = get_stop_words(language)
    paragraphs = [Paragraph([Sentence(text, Words) for text in each]) for each in articles]
    return "\n".join(map(str, summarizer(ObjectDocumentModel(paragraphs), fitting)))
