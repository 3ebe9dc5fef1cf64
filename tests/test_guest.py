"""casum inside another program: it neither changes that program's state nor depends on it."""

import contextlib
import multiprocessing
import pickle
import subprocess
import sys
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path

import highspy
import numpy as np
import pytest
import torch

import casum
from casum.cli import main
from casum.selection.coverage import Offer, cover
from casum.selection.solver import SolverError

HAITI = Path(__file__).parent.parent / "sample_topics" / "haiti-earthquake"
PATIENCE = 300  # seconds; only a hang comes near it
TRAININGS = {
    "default": {},
    "paper": {"preset": "paper", "hidden": 16, "epochs": 3, "cell": "lstm", "lambda_c": 0.3},
}


def summarize(**options):
    return casum.summarize(HAITI, words=60, device="cpu", **options)


@pytest.fixture(scope="module")
def expected():
    return {name: summarize(**options).to_json() for name, options in TRAININGS.items()}


def test_a_pickled_result_is_whole_and_can_be_revised():
    result = summarize(query="aid").revise(pinned=[3])
    copy = pickle.loads(pickle.dumps(result))
    assert copy.to_json() == result.to_json()
    for change in ({"words": 90}, {"seed": 1}, {"query": "hospital"}, {"selection": "phrases"}):
        assert copy.revise(**change).to_json() == result.revise(**change).to_json()


def test_a_result_travels_to_and_from_a_process_pool(expected):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        result = pool.submit(casum.summarize, HAITI, words=60, device="cpu").result(PATIENCE)
        revised_there = pool.submit(result.revise, words=90).result(PATIENCE)
    assert result.to_json() == expected["default"]
    assert result.revise(words=90).text == revised_there.text != result.text


def in_new_thread(function):
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(function).result()


def torch_state():
    return {
        "random": torch.get_rng_state().tolist(),
        "flushes denormals": (torch.tensor(1e-30) * 1e-10).item() == 0,
        "threads": torch.get_num_threads(),
        "a new thread's threads": in_new_thread(torch.get_num_threads),
    }


@pytest.fixture
def three_threads():
    before = torch.get_num_threads()
    torch.set_num_threads(3)
    yield
    torch.set_num_threads(before)


@pytest.mark.parametrize("flush", [False, True])
@pytest.mark.parametrize("training", TRAININGS)
def test_torch_is_left_as_it_was_found(three_threads, training, flush):
    torch.set_flush_denormal(flush)
    try:
        before = torch_state()
        summarize(**TRAININGS[training])
        assert torch_state() == before
        with pytest.raises(casum.Cancelled):
            summarize(**TRAININGS[training], progress=lambda epoch: False)
        assert torch_state() == before
    finally:
        torch.set_flush_denormal(False)


def test_summaries_that_overlap_leave_every_thread_as_it_was(three_threads, expected):
    before, training = torch_state(), [threading.Event() for _ in range(3)]
    meanwhile = []

    def overlap(turn):
        """Each starts once the one before is training, and that one waits for it."""

        def progress(epoch):
            if epoch.number == 1:
                meanwhile.append(in_new_thread(torch.get_num_threads))
                training[turn].set()
                assert training[-1].wait(PATIENCE)

        assert turn == 0 or training[turn - 1].wait(PATIENCE)
        return summarize(progress=progress).to_json(), torch_state()

    with ThreadPoolExecutor(3) as threads:
        assert list(threads.map(overlap, range(3))) == [(expected["default"], before)] * 3
    assert meanwhile == [3, 3, 3]
    assert torch_state() == before


@contextlib.contextmanager
def float64():
    torch.set_default_dtype(torch.float64)
    try:
        yield
    finally:
        torch.set_default_dtype(torch.float32)


MODES = {
    "inference_mode": torch.inference_mode,
    "no_grad": torch.no_grad,
    "autocast": lambda: torch.autocast("cpu"),
    "float64": float64,
    "meta device": lambda: torch.device("meta"),
}


@pytest.mark.parametrize("training", TRAININGS)
@pytest.mark.parametrize("mode", MODES)
def test_torchs_modes_neither_change_a_summary_nor_are_changed(expected, mode, training):
    def product():
        square = torch.ones(2, 2, requires_grad=True) @ torch.ones(2, 2)
        return square.dtype, square.device, square.requires_grad, square.is_inference()

    with MODES[mode]():
        before = product()
        assert summarize(**TRAININGS[training]).to_json() == expected[training]
        assert product() == before


HOST = """
import sys, highspy, numpy as np
from casum.selection.coverage import Offer, cover

def host():
    highs = highspy.Highs()
    highs.silent()
    highs.setOptionValue("threads", int(sys.argv[1]))
    x, y = highs.addIntegral(ub=4), highs.addIntegral(ub=4)
    highs.addConstr(2 * x + 3 * y <= 10)
    highs.maximize(x + y)
    assert highs.getObjectiveValue() == 4, highs.getModelStatus()

def guest():
    offers = [Offer(i, words, frozenset([i])) for i, words in enumerate([6, 5, 5])]
    assert cover(offers, np.array([7.0, 5.0, 5.0]), 10, 60) == ([1, 2], True)  # greed takes [0]

for name in sys.argv[2:]:
    globals()[name]()
"""


@pytest.mark.parametrize("threads", ["0", "2"])
@pytest.mark.parametrize("order", [["host", "guest"], ["guest", "host"]])
def test_casum_and_its_host_both_solve_with_highs(threads, order):
    command = [sys.executable, "-c", HOST, threads, *order, *order]
    run = subprocess.run(command, capture_output=True, text=True)
    assert (run.returncode, run.stderr) == (0, "")


def test_an_infeasible_problem_is_not_blamed_on_time():
    offers = [Offer(0, 20, frozenset([0]))]
    with pytest.raises(SolverError, match="Infeasible"):
        cover(offers, np.ones(1), budget=10, seconds=60, required=[0])


@pytest.mark.parametrize("selection", ["coverage", "phrases"])
def test_a_solver_that_stops_for_another_reason_says_which(monkeypatch, capsys, selection):
    def run_out_of_memory(highs):
        raise MemoryError("std::bad_alloc")

    monkeypatch.setattr(highspy.Highs, "run", run_out_of_memory)
    assert main(["summarize", str(HAITI), "--selection", selection]) == 2
    shown = capsys.readouterr()
    assert "bad_alloc" in shown.err and "time limit" not in shown.err
    assert not shown.out
