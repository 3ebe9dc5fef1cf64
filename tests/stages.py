"""The pipeline's stages, with what the pipeline gives them."""

from casum import Settings, pipeline
from casum.analysis import sentences
from casum.languages.english.language import ENGLISH
from casum.record import Request
from casum.selection.summary import Choices


def request(documents, **settings):
    return Request(tuple(documents), (), Settings().revise(**settings), Choices())


def analyse(documents, **settings):
    return pipeline.analysed(request(documents, **settings))


def split(documents):
    bodies, empty = sentences.find_sentences((each, ENGLISH) for each in documents)
    kept, found, copies = sentences.without_copies(bodies)
    return kept, found, (*empty, *copies)
