"""The paper's training written directly in PyTorch: the yardstick for casum's speed.

X is dense, every sentence goes through nn.GRU, and the loss is read back each epoch.
"""

import torch
from scipy.sparse import csr_array
from torch import Tensor

from casum.salience.network import Network, Shape


def transcription_losses(counts: csr_array, device: str, epochs: int = 200) -> list[float]:
    # Only the starting weights come from casum, so that the loss curves can be compared.
    shape = Shape(terms=counts.shape[1], hidden=500, themes=5, hidden_score="concat")
    net = Network(shape, seed=0).to(device)
    x = torch.nn.functional.normalize(torch.tensor(counts.toarray(), device=device))
    optimiser = torch.optim.Adadelta(net.parameters())
    losses = []
    for _ in range(epochs):
        optimiser.zero_grad()
        loss = _loss(net, x)
        loss.backward()
        torch.nn.utils.clip_grad_norm_(net.parameters(), 10)
        optimiser.step()
        losses.append(loss.item())
    return losses


def _loss(net: Network, x: Tensor) -> Tensor:
    h_v = torch.tanh(x @ net.w_xh + net.b_v)
    _, c_g = net.reader(h_v)
    h_d, _ = net.recaller(c_g.expand(5, -1), c_g)
    h_o = torch.tanh(h_d @ net.w_hh + net.b_o)
    score = net.hidden_score
    pairs = (h_o @ score.w_query)[:, None] + h_v @ score.w_key
    a_h = torch.softmax(torch.tanh(pairs) @ score.w_v, dim=1)
    h_o = torch.tanh(a_h @ h_v @ net.w_context + h_o @ net.w_state)
    s = torch.sigmoid(h_o @ net.w_hs + net.b_s)
    lambda_a, lambda_c = net.lambda_a(), net.lambda_c()
    a_o = lambda_a * torch.softmax(s @ x.T, dim=1) + (1 - lambda_a) * a_h
    s = lambda_c * (a_o @ x) + (1 - lambda_c) * s
    return (x - a_o.T @ s).square().sum() / (2 * len(x)) + 0.001 * s.abs().sum()
