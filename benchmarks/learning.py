"""How much each training learns: python -m benchmarks.learning ROOT

Means over ROOT's topics of the error that is left, as a share of an all-zero output's; of the
correlation between rows of attention; and of the attention on the three most attended sentences.
"""

import sys
from pathlib import Path

import numpy as np

import casum
from casum.analysis.entities import unigrams_and_entities


def measures(folder: Path, training: str) -> tuple[float, float, float]:
    result = casum.summarize([folder], training=training)
    error, attention = result.salience.epochs[-1].reconstruction, result.salience.attention
    if training == "paper":  # the default's error is already a share
        counts = unigrams_and_entities(result.topic).counts
        error /= counts.power(2).sum() / (2 * counts.shape[0])
    likeness = np.corrcoef(attention)[np.triu_indices(len(attention), 1)].mean()
    return error, likeness, np.sort(attention.mean(axis=0))[-3:].sum()


if __name__ == "__main__":
    folders = sorted(path for path in Path(sys.argv[1]).iterdir() if path.is_dir())
    print("| training | error left | likeness of themes | on three sentences |\n|---|--:|--:|--:|")
    for training in ("paper", "default"):
        error, likeness, top = np.mean([measures(folder, training) for folder in folders], axis=0)
        print(f"| `{training}` | {error:.1%} | {likeness:.2f} | {top:.0%} |")
