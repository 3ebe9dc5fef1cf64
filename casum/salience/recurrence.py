"""Running a GRU or an LSTM over one sequence."""

from typing import Any

import torch
from torch import Tensor, nn


class GRU(nn.GRU):
    def reset_parameters(self) -> None:
        """Leave the weights for the network to set: PyTorch would draw on its global generator."""


class LSTM(nn.LSTM):
    def reset_parameters(self) -> None:
        """As for GRU."""


def recur(cell: nn.RNNBase, inputs: Tensor, start: Tensor) -> Tensor:
    """The hidden state after each of t×h `inputs`, from the 1×h state `start`."""
    if isinstance(cell, nn.LSTM):
        return cell(inputs, (start, torch.zeros_like(start)))[0]
    if inputs.is_cuda:  # cuDNN does the whole sequence in one call
        return cell(inputs, start)[0]
    return _QuickGRU.apply(inputs, start, *cell.all_weights[0])


class _QuickGRU(torch.autograd.Function):
    """nn.GRU with a quicker gradient.

    Autograd replays a dozen operations and forms a whole weight gradient at every step. Here only
    the state's gradient is stepped back, and everything else is done for all steps at once.
    That saves a quarter of a `paper` run on a CPU.
    """

    @staticmethod
    def forward(ctx: Any, inputs: Tensor, start: Tensor, *weights: Tensor) -> Tensor:
        w_input, w_state, b_input, b_state = weights
        h = start.shape[1]
        # Each row becomes the step's gates, in place: reset, update = σ(·) and new = tanh(·).
        gates = torch.addmm(b_input, inputs, w_input.T)  # t×3h
        states, new_from_state = [start[0]], []
        for both, reset, update, new in zip(gates[:, : 2 * h], *gates.split(h, 1), strict=True):
            from_state = torch.addmv(b_state, w_state, states[-1])
            both.add_(from_state[: 2 * h]).sigmoid_()
            new_from_state.append(from_state[2 * h :])
            states.append(new.addcmul_(reset, new_from_state[-1]).tanh_().lerp(states[-1], update))
        every = torch.stack(states)
        ctx.save_for_backward(
            inputs, every[:-1], gates, torch.stack(new_from_state), w_input, w_state
        )
        return every[1:]

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor, ...]:
        inputs, before, gates, new_from_state, w_input, w_state = ctx.saved_tensors
        reset, update, new = gates.chunk(3, 1)

        # The slope of each state in the three sums that feed its gates: t×3×h
        new_slope = (1 - update) * (1 - new * new)
        reset_slope = new_slope * new_from_state * reset * (1 - reset)
        update_slope = (before - new) * update * (1 - update)
        input_slopes = torch.stack([reset_slope, update_slope, new_slope], 1)
        state_slopes = torch.stack([reset_slope, update_slope, new_slope * reset], 1)

        totals, carried, back = [], torch.zeros_like(before[0]), w_state.T
        steps = zip(gradients[0].unbind(), state_slopes.unbind(), update.unbind(), strict=True)
        for given, slopes, kept in reversed(list(steps)):
            totals.append(total := given + carried)
            carried = torch.addmv(total * kept, back, (slopes * total).view(-1))

        total = torch.stack(totals[::-1])[:, None]
        to_input, to_state = (input_slopes * total).flatten(1), (state_slopes * total).flatten(1)
        return (
            to_input @ w_input,
            carried[None],
            to_input.T @ inputs,
            to_state.T @ before,
            to_input.sum(0),
            to_state.sum(0),
        )
