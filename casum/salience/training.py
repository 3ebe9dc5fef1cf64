"""Training the network on one topic. Needs only torch, NumPy and SciPy."""

import contextlib
import warnings
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
import torch
from scipy.sparse import csr_array
from torch import Tensor

from casum.errors import Cancelled, InputError
from casum.salience.devices import choose_device
from casum.salience.isolation import isolated
from casum.salience.network import Network, Recall, Shape
from casum.salience.optimisers import Step, adadelta, adam
from casum.salience.salience import Epoch, Progress
from casum.salience.sparse import SparseMatrix
from casum.salience.themes import factorise
from casum.settings import Settings

# Reading a number back makes the host wait for a GPU, so it is done for several epochs at once.
_GPU_EPOCHS_A_READ = 10
_MOST_TENSOR_TERMS = 6000

Members = Sequence[Sequence[int]]
"""For each theme to start from, its sentences."""


@dataclass(frozen=True)
class Objective:
    """scale·‖diag(w)·X − gain·AᵀS‖² + penalty·ΣS. With w and gain at 1, this is Eq. 14."""

    x: SparseMatrix
    prior: Tensor  # w
    log_prior: Tensor
    target_square: float
    gain: float
    scale: float
    penalty: float

    def __call__(self, recall: Recall) -> tuple[Tensor, Tensor]:
        a, s = recall.attention, recall.themes
        # The square is expanded, so that the dense m×k product is never formed.
        cross = ((self.x @ s.T).T * (a * self.prior)).sum()
        rebuilt_square = ((a @ a.T) * (s @ s.T)).sum()
        error = self.target_square + self.gain * (self.gain * rebuilt_square - 2 * cross)
        return self.scale * error, self.penalty * s.sum()


@dataclass(frozen=True)
class Trainer:
    network: Network
    objective: Objective
    step: Step

    def recall(self) -> Recall:
        return self.network(self.objective.x, self.objective.log_prior)

    def epoch(self) -> Tensor:
        """One update. Returns the two losses and two mixes before it, still on the device."""
        recall = self.recall()
        reconstruction, sparsity = self.objective(recall)
        self.step(reconstruction + sparsity)
        with torch.no_grad():
            return torch.stack([reconstruction, sparsity, recall.lambda_a, recall.lambda_c])


class _DeviceFailed(Exception):
    """A GPU could not finish. The message says which, and why."""


def train(
    counts: csr_array,
    prior: np.ndarray,
    settings: Settings,
    progress: Progress | None = None,
    start: Members = (),
    warn: Callable[[str], object] = warnings.warn,
) -> tuple[Recall, tuple[Epoch, ...]]:
    """Fit the network to an m×k matrix of term counts. `paper` training ignores the prior.

    If a GPU that "auto" chose fails, training starts again on the CPU and `warn` is told.
    `progress` still hears each epoch's number once, in order.
    """
    heard = 0

    def report(epoch: Epoch) -> None:
        nonlocal heard
        if epoch.number > heard:
            heard = epoch.number
            if progress is not None and progress(epoch) is False:
                raise Cancelled(f"Training was stopped at epoch {heard}.")

    device = choose_device(settings.device, counts.shape[0], settings.hidden)
    try:
        return _train_on(device, counts, prior, settings, start, report)
    except _DeviceFailed as failure:
        if settings.device != "auto":
            raise InputError(f"{failure} Use --device cpu or auto.") from failure
        warn(f"{failure} It was done on the CPU instead.")
    return _train_on(torch.device("cpu"), counts, prior, settings, start, report)


def _train_on(
    device: torch.device,
    counts: csr_array,
    prior: np.ndarray,
    settings: Settings,
    start: Members,
    report: Callable[[Epoch], None],
) -> tuple[Recall, tuple[Epoch, ...]]:
    stride = 1 if device.type == "cpu" else _GPU_EPOCHS_A_READ
    history: list[Epoch] = []
    with contextlib.ExitStack() as stack:
        with _blaming(device):
            stack.enter_context(isolated(device))
            trainer = prepare(counts, prior, settings, device, start)
        while left := settings.epochs - len(history):
            with _blaming(device):
                rows = torch.stack([trainer.epoch() for _ in range(min(stride, left))]).tolist()
            for reconstruction, sparsity, lambda_a, lambda_c in rows:
                number = len(history) + 1
                epoch = Epoch(number, reconstruction, sparsity, lambda_a, lambda_c, device.type)
                history.append(epoch)
                report(epoch)
        # A GPU reports a fault only when its results are read, so they are read here.
        with _blaming(device), torch.no_grad():
            recall = Recall._make(part if part is None else part.cpu() for part in trainer.recall())
    return recall, tuple(history)


@contextlib.contextmanager
def _blaming(device: torch.device) -> Iterator[None]:
    """Put an error down to a GPU. PyTorch raises many kinds for one, so no list would be safe."""
    try:
        yield
    except Exception as error:
        if device.type == "cpu" or isinstance(error, InputError):
            raise
        cause = str(error).partition("\n")[0].partition(". ")[0].rstrip(".") or type(error).__name__
        raise _DeviceFailed(f"Training failed on the {device.type} GPU ({cause}).") from error


def prepare(
    counts: csr_array,
    prior: np.ndarray,
    settings: Settings,
    device: torch.device,
    start: Members = (),
) -> Trainer:
    """The network, objective and optimiser that `settings.training` names, on `device`."""
    (m, k), n = counts.shape, settings.themes
    network = Network(_shape(k, settings), settings.seed)
    is_paper = settings.training == "paper"
    # The paper leaves out the scaling of rows. On counts, the attention only copies long sentences.
    x = counts if is_paper and settings.paper_rows == "counts" else unit_rows(counts)
    w = (np.ones(m) if is_paper else prior).astype(np.float32)
    target = _scale_rows(x, w)
    target_square = float(np.square(target.data, dtype=np.float64).sum())
    if is_paper:
        gain, scale, penalty = 1.0, 1 / (2 * m), settings.lambda_s
    else:
        # The gain lets n rows of attention carry the mass of m sentences.
        gain, scale, penalty = float(w.sum()) / n, 1 / target_square, settings.lambda_s / n
        _start_from_themes(network, target, gain, start)
    network.to(device)
    weights = torch.tensor(w, device=device)
    objective = Objective(
        SparseMatrix.of(x, device),
        weights,
        weights.log() + _pull(start, m, device),
        target_square,
        gain,
        scale,
        penalty,
    )
    step = adadelta(list(network.parameters()), clip=10) if is_paper else _adam(network)
    return Trainer(network, objective, step)


def _pull(start: Members, size: int, device: torch.device) -> Tensor | float:
    """Added to each theme's scores for its own sentences, so that it does not drift."""
    if not start:
        return 0.0
    pull = torch.zeros(len(start), size, dtype=torch.float32, device=device)
    for row, sentences in enumerate(start):
        pull[row, list(sentences)] = 6
    return pull


def _shape(terms: int, settings: Settings) -> Shape:
    if settings.output_score == "tensor" and terms > _MOST_TENSOR_TERMS:
        raise InputError(
            f"The tensor output score holds a weight for each pair of terms and takes at most "
            f"{_MOST_TENSOR_TERMS:,} terms; this topic has {terms:,}. Use dot or concat."
        )
    shape = Shape(
        terms=terms,
        hidden=settings.hidden,
        themes=settings.themes,
        cell=settings.cell,
        attention=settings.attention,
        hidden_score=settings.hidden_score,
        output_score=settings.output_score,
        lambda_a=settings.lambda_a,
        lambda_c=settings.lambda_c,
    )
    if settings.training == "paper":
        return replace(shape, memory=48)
    return replace(shape, memory=8, sharpness=10, per_theme=True)


def unit_rows(matrix: csr_array) -> csr_array:
    """Each row scaled to length 1. Empty rows stay empty."""
    norms = np.sqrt(matrix.power(2).sum(axis=1))
    return _scale_rows(matrix, 1 / np.maximum(norms, 1e-9))


def _scale_rows(matrix: csr_array, factors: np.ndarray) -> csr_array:
    data = matrix.data * np.repeat(factors, np.diff(matrix.indptr))
    return csr_array((data, matrix.indices, matrix.indptr), shape=matrix.shape)


@torch.no_grad()
def _start_from_themes(network: Network, target: csr_array, gain: float, start: Members) -> None:
    """Start the output bias at the given themes, or at those that NMF finds. From a random start
    the themes would copy each other, and differ from seed to seed."""
    if start:
        means = [target[list(sentences)].mean(axis=0) for sentences in start]
        themes = torch.from_numpy(np.array(means, np.float32))
    else:
        w, h = factorise(target, network.shape.themes)
        themes = torch.from_numpy(h * w.sum(axis=1, keepdims=True) / gain)
    network.b_s.copy_(themes.clamp(0.0067, 0.9).logit())
    network.w_hs.zero_()


def _adam(network: Network) -> Step:
    # With one rate for all, the loss spikes.
    fast = [network.b_s, *network.lambda_a.parameters(), *network.lambda_c.parameters()]
    slow = [p for p in network.parameters() if all(p is not q for q in fast)]
    return adam({0.1: fast, 0.003: slow}, beta1=0.5)
