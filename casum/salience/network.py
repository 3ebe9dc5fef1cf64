"""The cascaded attention network of Li et al. 2017, Eq. 1–13.

Shapes: m sentences, k terms, h hidden units, n themes (the paper's condensed vectors).
"""

from dataclasses import dataclass
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn

from casum.salience.recurrence import GRU, LSTM, recur
from casum.salience.sparse import SparseMatrix


@dataclass(frozen=True)
class Shape:
    """The network's sizes and variants."""

    terms: int
    hidden: int
    themes: int
    cell: str = "gru"
    attention: str = "cascaded"
    hidden_score: str = "dot"
    output_score: str = "dot"
    lambda_a: float | None = None
    """Learned if None, as is lambda_c."""
    lambda_c: float | None = None
    memory: int | None = None
    """The reader reads only this many last sentences, since its last state forgets the rest."""
    sharpness: float = 1
    """Multiplies the scores of Eq. 9."""
    per_theme: bool = False
    """Each theme has its own output bias and recaller input, so that themes differ."""


class Recall(NamedTuple):
    """What the network puts out. The paper calls its decoder the recaller."""

    themes: Tensor  # S: n×k
    attention: Tensor  # Aᵒ: n×m
    hidden_attention: Tensor | None  # Aʰ: n×m
    output_attention: Tensor | None  # Āᵒ: n×m
    lambda_a: Tensor
    lambda_c: Tensor


# Whatever the calling program's defaults, and so that every device starts from the same weights.
_FLOAT32_ON_CPU: dict[str, Any] = {"dtype": torch.float32, "device": "cpu"}


def _zeros(*size: int) -> Tensor:
    return torch.zeros(size, **_FLOAT32_ON_CPU)


def _weights(*size: int) -> nn.Parameter:
    return nn.Parameter(_zeros(*size))


class Score(nn.Module):
    """Eq. 13: how well each of n queries matches each of m keys."""

    def __init__(self, kind: str, width: int, hidden: int) -> None:
        super().__init__()
        self.kind = kind
        if kind == "tensor":
            self.w = _weights(width, width)
        elif kind == "concat":
            # W[q; key] = W_query q + W_key key, so no pair is ever concatenated.
            self.w_query, self.w_key = _weights(width, hidden), _weights(width, hidden)
            self.w_v = _weights(hidden)

    def forward(self, queries: Tensor, keys: Tensor | SparseMatrix) -> Tensor:
        if self.kind == "concat":
            pairs = (queries @ self.w_query)[:, None] + keys @ self.w_key  # n×m×h
            return torch.tanh(pairs) @ self.w_v
        if self.kind == "tensor":
            queries = queries @ self.w
        return (keys @ queries.T).T  # n×m


class Mix(nn.Module):
    """λa or λc: fixed, or learned from 0.5 and kept in [0, 1]."""

    def __init__(self, fixed: float | None) -> None:
        super().__init__()
        self.learned = fixed is None
        if fixed is None:
            self.logit = _weights()
        else:
            self.fixed = nn.Buffer(torch.tensor(fixed, **_FLOAT32_ON_CPU))

    def forward(self) -> Tensor:
        return torch.sigmoid(self.logit) if self.learned else self.fixed


class Network(nn.Module):
    """A reader encodes the sentences, and a recaller decodes n themes while attending to them."""

    def __init__(self, shape: Shape, seed: int) -> None:
        super().__init__()
        self.shape = shape
        k, h, n = shape.terms, shape.hidden, shape.themes
        cell = LSTM if shape.cell == "lstm" else GRU
        self.w_xh, self.b_v = _weights(k, h), _weights(h)
        self.reader, self.recaller = cell(h, h, **_FLOAT32_ON_CPU), cell(h, h, **_FLOAT32_ON_CPU)
        self.steps = _weights(n, h) if shape.per_theme else nn.Buffer(_zeros(n, h))
        self.w_hh, self.b_o = _weights(h, h), _weights(h)
        self.w_hs, self.b_s = _weights(h, k), _weights(n if shape.per_theme else 1, k)
        if shape.attention != "output":
            self.hidden_score = Score(shape.hidden_score, h, h)
            self.w_context, self.w_state = _weights(h, h), _weights(h, h)
        if shape.attention != "hidden":
            self.output_score = Score(shape.output_score, k, h)
        self.lambda_a = Mix({"hidden": 0, "output": 1}.get(shape.attention, shape.lambda_a))
        self.lambda_c = Mix(0 if shape.attention == "hidden" else shape.lambda_c)

        # §3.2. A generator of its own, so that networks built at the same time don't interfere.
        generator = torch.Generator("cpu").manual_seed(seed)
        for name, parameter in self.named_parameters():
            if name.rpartition(".")[2].startswith("w"):
                nn.init.uniform_(parameter, -0.1, 0.1, generator)
            else:
                nn.init.zeros_(parameter)

    def forward(self, x: SparseMatrix, log_prior: Tensor) -> Recall:
        """`x` is m×k. `log_prior`, of length m, is added to both layers' scores."""
        shape = self.shape
        lambda_a, lambda_c = self.lambda_a(), self.lambda_c()

        # The reader
        h_v = torch.tanh(x @ self.w_xh + self.b_v)  # Eq. 1: m×h
        last = h_v[-shape.memory :] if shape.memory else h_v
        h_e = recur(self.reader, last, h_v.new_zeros(1, shape.hidden))  # Eq. 2
        c_g = h_e[-1:]  # 1×h

        # The recaller
        h_d = recur(self.recaller, c_g + self.steps, c_g)  # Eq. 3: n×h
        h_o = torch.tanh(torch.addmm(self.b_o, h_d, self.w_hh))  # Eq. 4: n×h

        # Attention on the hidden layer
        a_h = None
        if shape.attention != "output":
            a_h = torch.softmax(self.hidden_score(h_o, h_v) + log_prior, 1)  # Eq. 6: n×m
            c_h = a_h @ h_v  # Eq. 7: n×h
            h_o = torch.tanh(c_h @ self.w_context + h_o @ self.w_state)  # Eq. 8: n×h

        s = torch.sigmoid(torch.addmm(self.b_s, h_o, self.w_hs))  # Eq. 5: n×k
        if a_h is not None and shape.attention == "hidden":
            return Recall(s, a_h, a_h, None, lambda_a, lambda_c)

        # Attention on the output layer
        scores = torch.add(log_prior, self.output_score(s, x), alpha=shape.sharpness)
        a_bar = torch.softmax(scores, 1)  # Eq. 9: n×m
        a_o = a_bar if a_h is None else torch.lerp(a_h, a_bar, lambda_a)  # Eq. 10: n×m
        c_o = (x.T @ a_o.T).T  # Eq. 11: n×k
        s = torch.lerp(s, c_o, lambda_c)  # Eq. 12: n×k
        return Recall(s, a_o, a_h, a_bar, lambda_a, lambda_c)
