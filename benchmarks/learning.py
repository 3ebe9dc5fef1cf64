"""How much each training learns: python -m benchmarks.learning ROOT

Means over ROOT's topics of the error that is left, as a share of an all-zero output's; of the
correlation between rows of attention; of the attention on the three most attended sentences; and
of the highest attention over the median.
"""

import sys
from pathlib import Path

import numpy as np

from casum import Settings, pipeline
from casum.analysis.entities import unigrams_and_entities
from casum.analysis.topic import Topic
from casum.methods.distil import distil
from casum.salience.salience import Salience


def measures(topic: Topic, salience: Salience, training: str) -> tuple[float, ...]:
    error, attention = salience.epochs[-1].reconstruction, salience.attention
    if training == "paper":  # the default's error is already a share
        error /= (unigrams_and_entities(topic).counts.sum(axis=1) > 0).mean() / 2
    likeness = np.corrcoef(attention)[np.triu_indices(len(attention), 1)].mean()
    mean = np.sort(attention.mean(axis=0))
    return error, likeness, mean[-3:].sum(), mean[-1] / np.median(mean)


if __name__ == "__main__":
    folders = sorted(path for path in Path(sys.argv[1]).iterdir() if path.is_dir())
    analyses = [pipeline.analysed(pipeline.gather([folder], {})) for folder in folders]
    print("| training | error left | likeness of themes | on three sentences | highest ÷ median |")
    print("|---|--:|--:|--:|--:|")
    for training in ("paper", "default"):
        settings = Settings().revise(training=training)
        rows = [measures(each.topic, distil(each, settings), training) for each in analyses]
        error, likeness, top, peak = np.mean(rows, axis=0)
        print(f"| `{training}` | {error:.1%} | {likeness:.2f} | {top:.0%} | {peak:.1f} |")
