"""PyTorch's Adam and Adadelta, through their functional forms.

The optimiser classes import PyTorch's compiler, which takes longer than a whole summary.
"""

from collections.abc import Callable, Sequence

import torch
from torch import Tensor
from torch.optim.adadelta import adadelta as _adadelta
from torch.optim.adam import adam as _adam

Step = Callable[[Tensor], None]
"""Takes the loss, and updates the parameters."""


def adam(by_rate: dict[float, Sequence[Tensor]], beta1: float) -> Step:
    """Adam, with the parameters grouped by their learning rate."""
    parameters = [parameter for group in by_rate.values() for parameter in group]
    state = {rate: _state(group) for rate, group in by_rate.items()}

    @torch.no_grad()
    def step(loss: Tensor) -> None:
        gradients = iter(_gradients(loss, parameters))
        for rate, group in by_rate.items():
            means, squares, counters = state[rate]
            _adam(
                list(group), [next(gradients) for _ in group], means, squares, [], counters,
                fused=True, amsgrad=False, maximize=False,
                beta1=beta1, beta2=0.999, lr=rate, weight_decay=0, eps=1e-8,
            )  # fmt: skip

    return step


def adadelta(parameters: list[Tensor], clip: float) -> Step:
    """Adadelta with PyTorch's defaults, on gradients whose total norm is cut to `clip`."""
    state = _state(parameters)

    @torch.no_grad()
    def step(loss: Tensor) -> None:
        gradients = _gradients(loss, parameters)
        for parameter, gradient in zip(parameters, gradients, strict=True):
            parameter.grad = gradient
        torch.nn.utils.clip_grad_norm_(parameters, clip)
        _adadelta(
            parameters, gradients, *state, lr=1, rho=0.9, eps=1e-6, weight_decay=0, maximize=False
        )

    return step


def _gradients(loss: Tensor, parameters: Sequence[Tensor]) -> list[Tensor]:
    # Fused Adam reads memory in order, whatever a gradient's strides say.
    return [gradient.contiguous() for gradient in torch.autograd.grad(loss, parameters)]


def _state(parameters: Sequence[Tensor]) -> tuple[list[Tensor], list[Tensor], list[Tensor]]:
    """Two running means and a step count for each parameter."""
    first, second = ([torch.zeros_like(p) for p in parameters] for _ in range(2))
    return first, second, [p.new_zeros(()) for p in parameters]
