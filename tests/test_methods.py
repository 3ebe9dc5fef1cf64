import itertools
from pathlib import Path
from statistics import mean

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import minimize, nnls
from scipy.sparse import csr_array
from stages import analyse

import casum
from casum import registry
from casum.evaluation.benchmark import find_benchmark
from casum.evaluation.rouge import score
from casum.evaluation.trials import evaluate
from casum.methods import graphs, pool, reconstruction, swing
from casum.methods.abs_phrase import abs_phrase
from casum.methods.method import HeldOut
from casum.reading.sources import read
from casum.registry import OFFERED as METHODS
from casum.settings import Settings

BASELINES = [method for method in METHODS if method not in ("attention", "position")]
EXTRACTIVE = [method for method in BASELINES if method not in ("flat", "cw", "sc", "ra-mds")]
NEWS = Path(__file__).parent / "cases" / "rouge" / "multiling2011"


@pytest.fixture(scope="module")
def news():
    folders = [docs.parent for docs in sorted(NEWS.glob("*/docs"))]
    collections = [read([folder], references=True) for folder in folders]
    return [(analyse(found.documents).topic, found.references) for found in collections]


def run(topic, settings):
    return casum.summarize(topic.documents, **vars(settings))


def distil(topic, settings):
    return run(topic, settings).salience


def topic_of(*texts):
    return analyse(casum.Document(f"{number}.txt", text) for number, text in enumerate(texts)).topic


def unit_rows(seed, height=12, width=9):
    counts = np.random.default_rng(seed).poisson(0.6, (height, width)) + np.eye(height, width)
    return pool.unit_rows(csr_array(counts[counts.any(axis=1)]))


@pytest.fixture(scope="module")
def chance(news):
    return mean(
        score(run(topic, Settings(method="random", seed=seed)).text, references, 250)["rouge2"]
        for topic, references in news
        for seed in range(5)
    )


@pytest.mark.parametrize("method", [method for method in BASELINES if method != "random"])
def test_fills_the_budget_and_beats_random(method, news, chance):
    texts = [(run(topic, Settings(method=method)).text, refs) for topic, refs in news]
    assert all(200 <= len(text.split()) <= 250 for text, _ in texts)
    assert mean(score(text, refs, 250)["rouge2"] for text, refs in texts) > chance


@pytest.mark.parametrize("method", sorted(registry.METHODS.keys() - registry.OFFERED))
def test_the_methods_that_are_only_scored_fill_the_budget_and_beat_random(method, chance):
    topics = evaluate(find_benchmark(NEWS), {method: {"method": method}}).trials.values()
    assert all(225 <= trials[method].words <= 250 for trials in topics)
    assert mean(trials[method].scores["rouge2"] for trials in topics) > chance


@pytest.mark.parametrize("method", BASELINES)
def test_repeats_itself_and_survives_saving(method, news):
    first, second = (run(news[1][0], Settings(method=method, words=80)) for _ in range(2))
    loaded = casum.Result.from_json(first.to_json())
    assert first.text == second.text == loaded.text != ""
    assert first.terms[0].salience > 0
    assert first.salience.attention.sum() == pytest.approx(1)


@pytest.mark.parametrize("method", EXTRACTIVE)
def test_extractive_methods_print_whole_sentences_once(method, news):
    result = run(news[0][0], Settings(method=method))
    assert all(line.kept == (result.sentences[line.sentence].span,) for line in result.summary)
    assert len({line.text for line in result.summary}) == len(result.summary) > 3


@pytest.mark.parametrize("method", EXTRACTIVE)
@settings(max_examples=15)
@given(
    st.lists(
        st.sampled_from(
            [
                "The ferry sank near the harbour on Monday.",
                "Divers searched the ferry for two days.",
                "Bakers sell rye loaves every single morning.",
                "It is what it is, and so are they.",
                "Rain fell.",
            ]
        ),
        min_size=1,
        max_size=6,
    )
)
def test_any_small_topic_gets_a_summary(method, sentences):
    result = run(
        topic_of(" ".join(["The old mill stood idle.", *sentences])), Settings(method=method)
    )
    assert result.summary
    assert np.isfinite(result.salience.attention).all()
    assert result.salience.sentences.min() >= 0


def test_random_changes_with_the_seed(news):
    assert len({run(news[0][0], Settings(method="random", seed=s)).text for s in range(3)}) == 3


def test_lead_takes_opening_sentences_oldest_first():
    topic = analyse(
        [
            casum.Document(
                "a", "The ferry was raised in May. Crowds watched from the pier.", date="2020-05-01"
            ),
            casum.Document(
                "b", "A ferry sank near the harbour. Nobody on board was hurt.", date="2020-01-01"
            ),
        ]
    ).topic
    ranked = [topic.texts[i].split()[0] for i in distil(topic, Settings(method="lead")).ranking]
    assert ranked == ["A", "The", "Nobody", "Crowds"]


def test_pkutm_follows_the_query_and_the_others_say_that_they_dont(news):
    topic = news[0][0]
    asked = Settings(method="pkutm", words=60, query="Romanian telethon")
    assert "telethon" in run(topic, asked).text
    assert "telethon" not in run(topic, asked.revise(query="")).text
    assert "no account of a query" in run(topic, asked.revise(method="lexrank")).notices[-1]


def test_coverage_finds_the_best_set_that_fits():
    topic = topic_of(
        "Storm winds closed Dorvash harbour early. Fishing boats stayed inside harbour walls.",
        "Storm winds closed Dorvash harbour and fishing boats stayed inside all week long.",
        "Fishing boats stayed inside harbour walls overnight. Storm winds damaged three roofs.",
    )
    held = topic.concepts.held.toarray() > 0
    frequency = sum(held[topic.sources == source].any(axis=0) for source in set(topic.sources))

    def worth(chosen):
        return frequency[held[list(chosen)].any(axis=0)].sum()

    sets = itertools.chain(*(itertools.combinations(range(len(held)), n) for n in (1, 2, 3)))
    best = max(worth(chosen) for chosen in sets if topic.lengths[list(chosen)].sum() <= 13)
    result = run(topic, Settings(method="coverage", words=13))
    assert worth(line.sentence for line in result.summary) == best


@pytest.mark.parametrize("method", ["lexrank", "textrank", "dsdr", "mds-sparse", "pkutm"])
def test_pairwise_methods_cap_their_pool_and_say_so(method, news, monkeypatch):
    monkeypatch.setattr(pool, "LARGEST_POOL", 40)
    salience = distil(news[0][0], Settings(method=method))
    assert len(salience.ranking) == 40
    assert "only the 40" in salience.notices[0].text


@given(st.integers(0, 1000))
def test_lexrank_is_the_fixed_point_of_its_random_walk(seed):
    cosines = pool.cosines_of(unit_rows(seed))
    linked, scores = cosines > 0.1, graphs.lexrank(cosines)
    scores /= scores.sum()
    assert scores == pytest.approx(0.15 / len(scores) + 0.85 * linked @ (scores / linked.sum(0)))


def test_textrank_puts_the_sentence_that_links_the_others_first():
    counts = csr_array(np.array([[1, 0, 0, 1], [1, 1, 1, 0], [0, 1, 0, 0], [0, 0, 1, 0]], float))
    assert graphs.textrank(counts).argmax() == 1


def test_the_diversity_penalty_demotes_a_repeat():
    rows = np.array([[2, 1, 0, 0], [2, 1, 0, 0], [1, 0, 2, 2], [1, 0, 0, 0]], float)
    scores, order = graphs.manifold_ranking(
        pool.cosines_of(pool.unit_rows(csr_array(rows))), np.arange(3)
    )
    assert scores[1] > scores[2]
    assert order[1] == 2


@given(st.integers(0, 1000))
def test_sparse_coding_reaches_the_optimum(seed):
    rows = unit_rows(seed, height=6, width=30)
    x, weights = rows.toarray(), np.linspace(1, 0.4, rows.shape[0])
    # With independent rows, the L1 term only shifts the target of a least-squares problem.
    shift = np.linalg.pinv(x).sum(axis=1) * reconstruction.CODING_SPARSITY / weights.mean()
    exact, _ = nnls(x.T, np.average(x, axis=0, weights=weights) - shift)
    assert reconstruction.sparse_coding(rows, weights) == pytest.approx(exact, abs=1e-4)


def test_reconstruction_picks_one_sentence_for_each_subject():
    # Two subjects, each a sentence of three words and three sentences of one of those words.
    subject = np.vstack([np.eye(3), np.ones(3)])
    rows = pool.unit_rows(csr_array(np.kron(np.eye(2), subject)))
    assert set(pool.best_first(reconstruction.dsdr(rows))[:2]) == {3, 7}
    annealed = reconstruction.mds_sparse(pool.cosines_of(rows), 2, np.random.default_rng(0))
    assert set(annealed) == {3, 7}


def merged(*texts, words=250):
    analysis = analyse(casum.Document(f"{i}.txt", text) for i, text in enumerate(texts))
    return abs_phrase(HeldOut(analysis, Settings(words=words)))[0].splitlines()


CLAUSES = (
    "The divers reached the sunken ferry early on Monday morning.",
    "Local bakers gave fresh bread to all the stranded crews. "
    "Divers found two empty cars inside its flooded lower deck. "
    "They left for home after a long and very cold week.",
)


def test_abs_phrase_joins_only_the_verb_phrases_of_one_subject():
    assert merged(*CLAUSES) == [
        "The divers reached the sunken ferry early on Monday morning and found two empty cars "
        "inside its flooded lower deck.",
        "Local bakers gave fresh bread to all the stranded crews.",
    ]


@pytest.mark.parametrize("words", [10, 19, 20, 29])
def test_abs_phrase_counts_its_own_and(words):
    assert words - 10 < len(" ".join(merged(*CLAUSES, words=words)).split()) <= words


@settings(max_examples=10)
@given(st.integers(0, 1000))
def test_the_regression_minimises_its_loss(seed):
    random = np.random.default_rng(seed)
    x = random.normal(size=(30, 2))
    y = x @ [1, -2] + 3 + random.normal(size=30)
    x, y = (x - x.mean(axis=0)) / x.std(axis=0), y / y.std()

    def loss(w):
        outside = np.maximum(abs(y - x @ w[:2] - w[2]) - swing.TUBE, 0)
        return w[:2] @ w[:2] / 2 + swing.COST * outside @ outside

    best = minimize(loss, np.zeros(3), method="Powell", tol=1e-9).x
    assert swing.regress(x, y, x) == pytest.approx(x @ best[:2] + best[2], abs=1e-2)


def test_swings_category_features_favour_the_words_of_the_category():
    topics = [
        topic_of("The quake killed many villagers. The tax pleased many bankers."),
        topic_of("A quake killed nine villagers."),
        topic_of("A new tax pleased bankers."),
    ]
    disaster = swing.category_features(topics, ["disaster", "disaster", "money"])[0]
    money = swing.category_features(topics, ["money", "disaster", "money"])[0]
    assert (disaster[0] > disaster[1]).all() and (money[1] > money[0]).all()


def test_abs_phrase_writes_nothing_when_no_clause_fits():
    assert merged(*CLAUSES, words=3) == []
