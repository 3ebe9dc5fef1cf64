"""What is worth printing of a conversation, most of which is chatter."""

import numpy as np

from casum.analysis.vectors import unit
from casum.selection.task import Task

_DECISION = 0.55
"""The cosine with one of the language's words of decision from which a word counts as one."""
_LONGEST = 45  # words


def talk_weights(task: Task) -> np.ndarray:
    """For each pair of stems and then each stem, by how often it is said. Nobody else confirms a
    speaker, and nobody leads with the news."""
    tokens, held = task.topic.tokens, task.topic.concepts.held
    pairs = 1.5 * np.log(held.sum(axis=0))
    stems = np.log(tokens.counts.sign().sum(axis=0) + 0.2)
    says = np.bincount(tokens.ids, _says(task)[tokens.spelled], len(stems)) / np.bincount(
        tokens.ids
    )
    return np.concatenate([pairs * _pair_says(task, says), stems * says * ~tokens.is_stop])


def statement_quality(task: Task) -> np.ndarray:
    """From 0 to 1: fluent, full of content, and above all a decision, a figure or an action."""
    topic, similarity = task.topic, task.analysis.similarity
    tokens, size = topic.tokens, len(topic.sentences)
    words = np.maximum(np.diff(tokens.starts), 1)

    def count(marks: np.ndarray) -> np.ndarray:
        return np.bincount(tokens.rows, marks[tokens.spelled], size)

    content = np.bincount(
        tokens.rows, ~tokens.is_stop[tokens.ids] * _says(task)[tokens.spelled], size
    )
    quality = np.minimum(content / words / 0.4, 1) * np.minimum(content / 7, 1)
    central = similarity.vectors @ (np.minimum(words, 25) @ similarity.vectors)
    quality *= np.clip(central / max(np.quantile(central, 0.98), 1e-9), 0.1, 1) ** 0.7
    speech = topic.language.speech
    stumbles = [
        text.count("—") + len(speech.first_person.findall(speech.plural.sub("", text)))
        for text in topic.texts
    ]
    quality *= 0.8 ** np.array(stumbles) * (topic.lengths <= _LONGEST)
    if topic.language.decisions:
        cosines = similarity.directions @ unit(similarity.embed(topic.language.decisions)).T
        quality *= np.where(count(cosines.max(axis=1) >= _DECISION) > 0, 1, 0.7)
    has_figure = count(np.array([word[0].isnumeric() for word in tokens.spellings])) > 0
    return quality * np.where(has_figure, 1, 0.8)


def _says(task: Task) -> np.ndarray:
    """For each word, from 0 for one such as "yeah" or "thing" to 1: its vector's length."""
    lengths = np.linalg.norm(task.analysis.similarity.embedded, axis=1)
    fillers = [word.lower() in task.topic.language.fillers for word in task.topic.tokens.spellings]
    return np.minimum(lengths / np.median(lengths), 1) * ~np.array(fillers)


def _pair_says(task: Task, says: np.ndarray) -> np.ndarray:
    tokens, concepts = task.topic.tokens, task.topic.concepts
    at = np.flatnonzero(concepts.starting_at >= 0)
    telling = says * ~tokens.is_stop
    most = np.zeros(concepts.held.shape[1])
    most[concepts.starting_at[at]] = np.maximum(
        telling[tokens.ids[at]], telling[tokens.ids[at + 1]]
    )
    return most
