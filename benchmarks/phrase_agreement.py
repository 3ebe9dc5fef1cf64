"""How often the phrases derived from spaCy's dependencies are those of gold constituency trees.

    python -m benchmarks.phrase_agreement FILE...

Each file holds one bracketed tree a line. spaCy gets only the sentence's text. A phrase matches
if it has the same kind and the same first and last letter or digit. The rules were developed on
the odd lines, so the even ones are held out.
"""

import re
import sys
from collections.abc import Sequence
from pathlib import Path

import nltk

from casum.languages.english.compression.constituents import Constituent, tree_phrases
from casum.languages.english.parse import parse

_BRACKETS = {"-LRB-": "(", "-RRB-": ")"}
_CLOSES = re.compile(r"[.,;:!?%)\]]|['’](s|m|d|re|ve|ll)$|n['’]t$", re.IGNORECASE)
_SPLIT_NUMBER = re.compile(r"\d(\. \d+|, \d{3})")


def read_tree(line: str) -> tuple[str, Constituent]:
    """A bracketed tree's sentence, spaced as it would be typed, and the tree over it."""
    text = ""
    opened = True

    def convert(node: nltk.Tree, parent: str) -> Constituent:
        nonlocal text, opened
        if not isinstance(node[0], str):
            children = tuple(convert(child, node.label()) for child in node)
            return Constituent(node.label(), (children[0].span[0], children[-1].span[1]), children)
        word = re.sub("|".join(_BRACKETS), lambda match: _BRACKETS[match[0]], node[0])
        hyphen = word == "-" and parent in ("NP", "ADJP", "QP")
        closes = hyphen or _CLOSES.match(word) or node.label() in ("POS", "''")
        if not (opened or closes or _SPLIT_NUMBER.fullmatch(f"{text[-2:]} {word}")):
            text += " "
        opened = hyphen or word in ("(", "[", "$") or node.label() == "``"
        text += word
        return Constituent(node.label(), (len(text) - len(word), len(text)))

    tree = convert(nltk.Tree.fromstring(line), "")
    return text, tree


def agreement(lines: Sequence[str]) -> tuple[float, float, float]:
    """Precision, recall and F1, pooled over the phrases of all `lines`."""
    gold = [read_tree(line) for line in lines]
    matched = found = wanted = 0
    for (text, tree), parsed in zip(gold, parse([text for text, _ in gold], "spacy"), strict=True):
        ours = {(phrase.kind, phrase.span) for phrase in parsed.phrases}
        theirs = {(phrase.kind, phrase.span) for phrase in tree_phrases(tree, text)}
        matched += len(ours & theirs)
        found += len(ours)
        wanted += len(theirs)
    return matched / found, matched / wanted, 2 * matched / (found + wanted)


def is_selectable(line: str) -> bool:
    """Whether the gold tree has the NP and the VP that the selection asks of a sentence."""
    text, tree = read_tree(line)
    return {phrase.kind for phrase in tree_phrases(tree, text)} == {"NP", "VP"}


def main(paths: Sequence[Path]) -> None:
    files = {path.stem: path.read_text(encoding="utf-8").splitlines() for path in paths}
    development = [line for lines in files.values() for line in lines[::2]]
    held_out = [line for lines in files.values() for line in lines[1::2]]
    parts = {
        "development (odd lines)": development,
        "held out (even lines)": held_out,
        "all": development + held_out,
        **files,
        "held out, with an NP and a VP": list(filter(is_selectable, held_out)),
    }
    print("| trees | number | precision | recall | F1 |\n|---|---|---|---|---|")
    for name, lines in parts.items():
        scores = " | ".join(f"{score:.3f}" for score in agreement(lines))
        print(f"| {name} | {len(lines)} | {scores} |")


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main([Path(argument) for argument in sys.argv[1:]])
