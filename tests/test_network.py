import dataclasses
import itertools
import json
import subprocess
import sys

import equations
import numpy as np
import pytest
import torch
from scipy.sparse import csr_array
from torch._subclasses.fake_tensor import FakeTensorMode

import casum
from benchmarks.transcription import transcription_losses
from casum import Cancelled, InputError, Settings
from casum.salience.devices import available_devices, choose_device
from casum.salience.sparse import SparseMatrix
from casum.salience.training import Trainer, prepare, train, unit_rows
from casum.settings import SCORES

CPU = torch.device("cpu")


def random_counts(sentences=12, terms=17):
    counts = np.random.default_rng(0).poisson(0.3, (sentences, terms)).astype(np.float32)
    counts[3] = 0  # a sentence of stop words alone
    return csr_array(counts)


def falling_prior(counts):
    return (1 + np.arange(counts.shape[0])) ** -0.5


def in_float64(trainer):
    """So that any gap from the equations is a fault, and not float32's rounding."""
    trainer.network.double()
    objective, prior = trainer.objective, trainer.objective.prior.double()
    halves = (objective.x.rows, objective.x.columns)
    x = SparseMatrix(*(half._replace(values=half.values.double()) for half in halves))
    objective = dataclasses.replace(objective, x=x, prior=prior, log_prior=prior.log())
    return dataclasses.replace(trainer, objective=objective)


@pytest.mark.parametrize(
    ("training", "cell", "score", "attention"),
    list(
        itertools.product(
            ["default", "paper"], ["gru", "lstm"], SCORES, ["cascaded", "hidden", "output"]
        )
    ),
)
def test_outputs_loss_and_gradients_match_the_equations(training, cell, score, attention):
    counts = random_counts()
    settings = Settings().revise(
        training=training, cell=cell, attention=attention, hidden=6, themes=3, lambda_s=0.05
    )
    settings = settings.revise(hidden_score=score, output_score=score)
    trainer = in_float64(prepare(counts, falling_prior(counts), settings, CPU))
    parameters = list(trainer.network.parameters())
    generator = torch.Generator().manual_seed(1)
    for parameter in parameters:  # away from the start, where some weights are 0
        torch.nn.init.uniform_(parameter, -0.7, 0.7, generator)

    recall = trainer.recall()
    loss = sum(trainer.objective(recall))
    xs = torch.tensor(counts.toarray(), dtype=torch.float64)
    # casum holds its inputs in float32, so the equations start from the same rounded numbers.
    rounded = torch.tensor(unit_rows(counts).toarray(), dtype=torch.float64)
    torch.testing.assert_close(rounded, torch.nn.functional.normalize(xs))
    if training == "paper":
        themes, attended = equations.forward(trainer.network, rounded, xs.new_ones(len(xs)))
        expected = equations.paper_loss(rounded, themes, attended, 0.05)
    else:
        prior = torch.tensor(falling_prior(counts)).float().double()
        themes, attended = equations.forward(trainer.network, rounded, prior)
        expected = equations.default_loss(rounded, prior, themes, attended, 0.05)

    torch.testing.assert_close((recall.themes, recall.attention), (themes, attended))
    torch.testing.assert_close(loss, expected, rtol=1e-6, atol=0)  # its constants are float32 sums
    torch.testing.assert_close(
        torch.autograd.grad(loss, parameters),
        torch.autograd.grad(expected, parameters),
        rtol=1e-5,
        atol=1e-7,
    )


def test_paper_training_follows_the_direct_transcription():
    counts = random_counts(70, 90)
    _, epochs = train(counts, np.ones(70), Settings().revise(preset="paper", epochs=6))
    expected = transcription_losses(counts, "cpu", epochs=6)
    assert [epoch.loss for epoch in epochs] == pytest.approx(expected, rel=1e-4)
    assert max(expected) > min(expected) * 1.005  # or any flat curve would pass


def test_the_paper_preset_scores_by_concat_and_ignores_a_sentences_length():
    counts, paper = random_counts(), Settings().revise(preset="paper", hidden=8, epochs=3)
    doubled = csr_array(counts * np.resize([1, 2], 12)[:, None].astype(np.float32))

    def attention(counts, settings):
        return train(counts, np.ones(12), settings)[0].attention

    assert (paper.hidden_score, paper.output_score) == ("concat", "dot")
    assert paper.revise(preset="default") == Settings()
    torch.testing.assert_close(attention(counts, paper), attention(doubled, paper))
    as_printed = paper.revise(paper_rows="counts")
    assert not torch.allclose(attention(counts, as_printed), attention(doubled, as_printed))


def test_a_result_saved_before_rows_were_scaled_retrains_as_it_was_trained():
    texts = ["The ferry sank near the harbour wall. Divers searched the ferry.", "A ferry sank."]
    documents = [casum.Document(f"{i}.txt", text) for i, text in enumerate(texts)]
    small = {"preset": "paper", "hidden": 8, "epochs": 3, "hidden_score": "dot"}
    saved = json.loads(casum.summarize(documents, paper_rows="counts", **small).to_json())
    del saved["settings"]["paper_rows"]
    loss = casum.Result.from_json(json.dumps(saved)).revise(epochs=4).loss
    assert loss[:3] == saved["loss"] != casum.summarize(documents, **small).loss


def test_mixes_are_learned_unless_fixed():
    counts = random_counts()
    _, epochs = train(counts, falling_prior(counts), Settings(lambda_c=0.25))
    assert {epoch.lambda_c for epoch in epochs} == {0.25}
    assert epochs[0].lambda_a == 0.5
    assert abs(epochs[-1].lambda_a - 0.5) > 0.05


@pytest.mark.parametrize(("lambda_a", "layer"), [(0, "hidden_attention"), (1, "output_attention")])
def test_lambda_a_chooses_between_the_layers(lambda_a, layer):
    counts = random_counts()
    recall, _ = train(counts, falling_prior(counts), Settings(lambda_a=lambda_a))
    torch.testing.assert_close(recall.attention, getattr(recall, layer))


def test_lambda_c_of_one_takes_themes_from_the_sentences():
    counts = random_counts()
    recall, _ = train(counts, falling_prior(counts), Settings(lambda_c=1))
    expected = recall.attention.numpy() @ unit_rows(counts).toarray()
    np.testing.assert_allclose(recall.themes, expected, atol=1e-6)


def test_progress_hears_each_epoch_and_can_cancel():
    counts, heard = random_counts(), []

    def until_third(epoch):
        heard.append(epoch.number)
        return epoch.number < 3

    with pytest.raises(Cancelled):
        train(counts, falling_prior(counts), Settings(), until_third)
    assert heard == [1, 2, 3]


@pytest.mark.parametrize("preset", ["default", "paper"])
@pytest.mark.parametrize("cell", ["gru", "lstm"])
def test_an_epoch_stays_on_its_device_and_reads_nothing_back(preset, cell):
    counts = random_counts()
    settings = Settings().revise(preset=preset, hidden=8, cell=cell, lambda_c=0.5)
    trainer = prepare(counts, falling_prior(counts), settings, torch.device("meta"))
    # Fake tensors refuse an operation that mixes devices, or that needs a value.
    with FakeTensorMode(allow_non_fake_inputs=True):
        assert trainer.epoch().device.type == "meta"


@pytest.mark.parametrize("device", sorted({"cuda", "mps"} - set(available_devices())))
def test_a_missing_device_is_refused(device):
    with pytest.raises(InputError, match=f"{device} is not available.*--device"):
        choose_device(device, sentences=10, hidden=32)


def test_auto_takes_a_gpu_only_for_large_work(monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    assert choose_device("auto", sentences=250, hidden=32).type == "cpu"
    assert choose_device("auto", sentences=250, hidden=500).type == "cuda"
    assert choose_device("auto", sentences=50_000, hidden=32).type == "cuda"


@pytest.fixture
def failing_gpu(monkeypatch):
    """A GPU that computes as the CPU does, and runs out of memory at a given forward pass."""

    def install(at):
        passes = itertools.count(1)

        class Failing(Trainer):
            def recall(self):
                if next(passes) == at:
                    raise torch.OutOfMemoryError("CUDA out of memory. Tried to allocate 2 GiB.")
                return super().recall()

        def on_the_cpu(counts, prior, settings, device, start):
            trainer = prepare(counts, prior, settings, torch.device("cpu"), start)
            return Failing(**vars(trainer)) if device.type == "cuda" else trainer

        monkeypatch.setattr("casum.salience.devices.available_devices", lambda: ["cuda", "cpu"])
        monkeypatch.setattr("casum.salience.training.prepare", on_the_cpu)

    return install


FLOODS = [
    casum.Document("a", "Floods closed the harbour on 3 March. Engineers repaired the sea wall."),
    casum.Document("b", "The harbour was closed by floods. The council paid for forty new boats."),
]
WORTH_A_GPU = {"hidden": 320, "epochs": 25}


@pytest.mark.parametrize("at", [1, 15, 26])  # the last is the pass that gives the result
def test_auto_finishes_on_the_cpu_when_the_gpu_fails(failing_gpu, at):
    failing_gpu(at)
    heard = []
    result = casum.summarize(FLOODS, progress=heard.append, **WORTH_A_GPU)
    on_cpu = casum.summarize(FLOODS, device="cpu", **WORTH_A_GPU)
    assert (result.text, result.salience.epochs) == (on_cpu.text, on_cpu.salience.epochs)
    assert [epoch.number for epoch in heard] == list(range(1, 26))
    [notice] = set(result.notices) - set(on_cpu.notices)
    assert "(CUDA out of memory)" in notice and "on the CPU" in notice
    assert notice in casum.Result.from_json(result.to_json()).notices


@pytest.mark.parametrize("device", sorted({"cuda", "mps"} - set(available_devices())))
def test_auto_survives_a_gpu_that_pytorch_cannot_start(monkeypatch, device):
    monkeypatch.setattr("casum.salience.devices.available_devices", lambda: [device, "cpu"])
    result = casum.summarize(FLOODS, **WORTH_A_GPU)
    assert result.text and any("on the CPU" in notice for notice in result.notices)


def test_a_named_gpu_that_fails_gets_one_message(failing_gpu):
    failing_gpu(2)
    with pytest.raises(InputError, match=r"out of memory.*--device cpu"):
        casum.summarize(FLOODS, device="cuda")


def test_the_callers_own_error_is_not_put_down_to_the_gpu(failing_gpu):
    failing_gpu(None)
    with pytest.raises(ZeroDivisionError):
        casum.summarize(FLOODS, progress=lambda epoch: 1 / (epoch.number - 1), **WORTH_A_GPU)
    with pytest.raises(Cancelled):
        casum.summarize(FLOODS, progress=lambda epoch: False, **WORTH_A_GPU)


def test_training_needs_only_torch_numpy_and_scipy():
    script = (
        "import sys; sys.modules.update(spacy=None, pulp=None, Stemmer=None, pandas=None);"
        "from benchmarks.gpu import main; sys.exit(main(['--device', 'cpu', '--epochs', '2']))"
    )
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    assert "transcription" in run.stdout


def test_paper_training_is_the_same_on_any_number_of_cores():
    counts, before, results = random_counts(40, 300), torch.get_num_threads(), []
    for cores in (1, 3):
        torch.set_num_threads(cores)
        results.append(train(counts, np.ones(40), Settings().revise(preset="paper", epochs=4)))
    torch.set_num_threads(before)
    assert results[0][1] == results[1][1]
    assert torch.equal(results[0][0].themes, results[1][0].themes)


@pytest.mark.parametrize("preset", ["default", "paper"])
def test_training_does_not_import_the_compiler(preset):
    script = (
        "import sys, numpy, casum; from benchmarks.gpu import train, zipf_counts;"
        f"settings = casum.Settings().revise(preset={preset!r}, epochs=1);"
        "train(zipf_counts(), numpy.ones(250), settings);"
        "sys.exit('torch._dynamo' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
