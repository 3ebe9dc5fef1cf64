"""What the stages ask about meaning: which sentences say one thing, and which answer a query."""

from abc import ABC, abstractmethod

from casum.analysis.query import Query
from casum.analysis.topic import Topic


class Similarity(ABC):
    def __init__(self, topic: Topic) -> None:
        self.topic = topic

    @abstractmethod
    def said_elsewhere(self, sentence: int) -> list[int]:
        """The sentences of other sources that say much the same, the closest first."""

    @abstractmethod
    def confirms(self, sentence: int, wording: str) -> bool:
        """Whether another source says all that this wording of the sentence does."""

    @abstractmethod
    def repeats(self, one: int, other: int, same_event: bool = False) -> bool:
        """Whether a reader of one would learn little from the other. `same_event` says that they
        have the same subject and verb."""

    @abstractmethod
    def match(self, query: str) -> Query:
        """How well each sentence answers the query."""
