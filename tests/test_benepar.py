"""The whole benepar path, on a tiny T5 parser that learns a few trees by heart."""

import sys

import nltk
import pytest
import torch

import casum
from benchmarks.phrase_agreement import read_tree
from casum.languages.english.compression import benepar_trees
from casum.languages.english.compression.constituents import tree_phrases
from casum.languages.english.parse import parse

APPOSITION = (
    "(S (NP (NP (DT The) (NN mayor)) (, ,) (NP (DT a) (JJ former) (NN teacher)) (, ,))"
    " (VP (VBD opened) (NP (DT the) (JJ new) (NN bridge)) (PP (IN on) (NP (DT the) (NN river))))"
    " (. .))"
)
JOINED = (
    "(S (NP (DT The) (NN council)) (VP (VP (VBD approved) (NP (DT the) (NN budget))) (CC and)"
    " (VP (VBD reopened) (NP (DT the) (JJ old) (NN library)))) (. .))"
)
# Not how spaCy reads it: here "closed" describes the school, so there is no second VP to cut.
DISPUTED = (
    "(S (NP (DT The) (NN flood)) (VP (VBD damaged) (NP (NP (DT the) (NN harbour) (CC and)"
    " (VBN closed)) (NP (DT the) (JJ coastal) (NN school)))) (. .))"
)
TREES = [APPOSITION, JOINED, DISPUTED]
TEXTS = [read_tree(tree)[0] for tree in TREES]


@pytest.fixture(scope="session")
def tiny_model(tmp_path_factory):
    """A folder laid out as benepar's published models are."""
    from benepar import InputSentence, decode_chart, nkutil, parse_chart
    from tokenizers import Tokenizer, models, normalizers, pre_tokenizers, processors
    from transformers import T5Config, T5TokenizerFast

    folder = tmp_path_factory.mktemp("benepar")
    words = sorted({f"▁{word.strip('.,')}" for text in TEXTS for word in text.split()})
    vocabulary = ["<pad>", "</s>", "<unk>", "▁", ".", ",", *words]
    pieces = Tokenizer(models.Unigram([(piece, -1.0) for piece in vocabulary], unk_id=2))
    pieces.normalizer = normalizers.Nmt()
    pieces.pre_tokenizer = pre_tokenizers.Metaspace()
    pieces.post_processor = processors.TemplateProcessing("$A </s>", special_tokens=[("</s>", 1)])
    tokenizer = T5TokenizerFast(tokenizer_object=pieces, extra_ids=0, model_max_length=100)
    tokenizer.save_pretrained(folder)
    config = T5Config(len(vocabulary), d_model=32, d_kv=8, d_ff=32, num_layers=1, num_heads=2)
    config.save_pretrained(folder)

    torch.manual_seed(0)
    trees = [nltk.Tree.fromstring(tree) for tree in TREES]
    shape = nkutil.HParams(
        d_model=64,
        d_label_hidden=64,
        use_chars_lstm=False,
        use_pretrained=True,
        use_encoder=False,
        predict_tags=False,
        force_root_constituent=True,
    )
    labels = decode_chart.ChartDecoder.build_vocab(trees)
    parser = parse_chart.ChartParser({"UNK": 0}, labels, None, shape, str(folder)).eval()
    examples = []
    for tree in trees:
        spaces = [word not in ",." for word in [*tree.leaves()[1:], "."]]
        examples.append(InputSentence(tree.leaves(), spaces))
    batch = parser.pad_encoded([parser.encode(example) for example in examples])
    charts = decode_chart.pad_charts(
        [torch.tensor(parser.decoder.chart_from_tree(t)) for t in trees]
    )
    optimiser = torch.optim.Adam(parser.parameters(), 0.01)
    for _ in range(150):
        optimiser.zero_grad()
        torch.nn.functional.cross_entropy(parser(batch)[0].movedim(-1, 1), charts).backward()
        optimiser.step()

    config.benepar = parser.config
    config.save_pretrained(folder)
    torch.save(parser.state_dict(), folder / "benepar_model.bin")
    return folder


@pytest.fixture(autouse=True)
def chosen_model(tiny_model, monkeypatch):
    monkeypatch.setenv("CASUM_BENEPAR_MODEL", str(tiny_model))


def test_phrases_come_from_the_models_trees():
    for line, parsed in zip(TREES, parse(TEXTS, "benepar"), strict=True):
        text, gold = read_tree(line)
        assert parsed.phrases == tree_phrases(gold, text)
    assert parsed.phrases != parse([text], "spacy")[0].phrases


def test_a_cut_stands_only_if_the_tree_agrees():
    for text in TEXTS:
        assert len(casum.compressions(text)) > 1
    assert casum.compressions(TEXTS[0], "benepar") == casum.compressions(TEXTS[0])
    assert casum.compressions(TEXTS[1], "benepar") == casum.compressions(TEXTS[1])
    assert casum.compressions(TEXTS[2], "benepar") == [TEXTS[2]]


def test_a_dateline_is_hidden_from_the_parser_and_still_goes():
    text = f"LONDON (Reuters) - {TEXTS[0]}"
    [parsed] = parse([text], "benepar")
    assert text[slice(*parsed.phrases[0].span)] == "The mayor, a former teacher"
    assert [wording.text for wording in parsed.wordings[1:]] == casum.compressions(TEXTS[0])


@pytest.mark.parametrize("selection", ["coverage", "phrases"])
def test_a_summary_is_compressed_along_the_trees_and_holds_no_path(selection, tiny_model):
    documents = [casum.Document(f"{i}.txt", text) for i, text in enumerate(TEXTS)]
    options = {"selection": selection, "epsilon": 1, "words": 9}
    result = casum.summarize(documents, parser="benepar", excluded=[0], **options)
    assert result.text in casum.compressions(TEXTS[1], "benepar")[1:]
    assert tiny_model.name not in result.to_json()
    assert casum.summarize(documents[2:], **options).text
    with pytest.raises(casum.InputError, match="No sentence fits"):
        casum.summarize(documents[2:], parser="benepar", **options)


def test_the_paper_preset_runs_on_it():
    documents = [casum.Document(f"{i}.txt", text) for i, text in enumerate(TEXTS)]
    result = casum.summarize(documents, preset="paper", parser="benepar", epochs=2, epsilon=0)
    assert sorted(result.text.splitlines()) == sorted(TEXTS)


@pytest.mark.parametrize(("device", "moved"), [("cpu", False), ("auto", True), ("cuda", True)])
def test_the_model_goes_to_a_gpu_only_if_the_device_allows_it(device, moved, monkeypatch):
    moves = []
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(torch.nn.Module, "cuda", lambda model: moves.append(model))
    benepar_trees._component.cache_clear()
    document = casum.Document("a.txt", TEXTS[0])
    casum.compressions(TEXTS[0], "benepar")  # as a batch worker does, to load the models
    casum.summarize(document, parser="benepar", method="position", device=device)
    benepar_trees._component.cache_clear()
    assert bool(moves) == moved


def test_a_missing_gpu_is_refused(monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    with pytest.raises(casum.InputError, match=r"cuda is not available.*--device cpu"):
        parse(TEXTS, "benepar", "cuda")


@pytest.mark.parametrize(
    "odd",
    ["the very " + "very " * 120, "the very " + "very " * 400],
    ids=["too many sub-words", "too many tokens"],
)
def test_a_sentence_that_is_too_long_keeps_its_words_and_spares_the_others(odd):
    text = f"The mayor, a former teacher, opened {odd}new bridge."
    long, short = parse([text, TEXTS[0]], "benepar")
    assert long.tree is None
    assert [wording.text for wording in long.wordings] == [text]
    assert short.tree is not None


def test_a_word_that_the_tokenizer_drops_is_no_crash():
    text = f"{TEXTS[0]} \x01"
    assert parse([text], "benepar")[0].wordings[0].text == text


@pytest.mark.parametrize(
    ("model", "cause"), [("no_such_model", "was not found"), ("{empty}", "can't be loaded")]
)
def test_without_the_model_the_message_says_how_to_get_it(model, cause, monkeypatch, tmp_path):
    monkeypatch.setenv("CASUM_BENEPAR_MODEL", model.format(empty=tmp_path))
    with pytest.raises(casum.InputError, match=rf"(?s){cause}.*benepar\.download.*_BENEPAR_MODEL"):
        parse(TEXTS, "benepar")


def test_without_the_extra_the_message_says_how_to_get_it(monkeypatch):
    monkeypatch.delenv("CASUM_BENEPAR_MODEL")
    monkeypatch.setitem(sys.modules, "benepar", None)
    with pytest.raises(casum.InputError, match=r"casum\[benepar\]"):
        parse(TEXTS, "benepar")
