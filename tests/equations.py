"""Eq. 1–14 of the paper, one vector at a time, with dense X. Slow, and easy to check by eye."""

import torch


def gru(cell, state, x):
    h, _ = state
    x_r, x_z, x_n = (cell.weight_ih_l0 @ x + cell.bias_ih_l0).chunk(3)
    h_r, h_z, h_n = (cell.weight_hh_l0 @ h + cell.bias_hh_l0).chunk(3)
    r, z = torch.sigmoid(x_r + h_r), torch.sigmoid(x_z + h_z)
    return (1 - z) * torch.tanh(x_n + r * h_n) + z * h, None


def lstm(cell, state, x):
    h, c = state
    sums = cell.weight_ih_l0 @ x + cell.bias_ih_l0 + cell.weight_hh_l0 @ h + cell.bias_hh_l0
    i, f, g, o = sums.chunk(4)
    c = torch.sigmoid(f) * c + torch.sigmoid(i) * torch.tanh(g)
    return torch.sigmoid(o) * torch.tanh(c), c


def score(layer, h_t, h_s):
    """Eq. 13"""
    if layer.kind == "dot":
        return h_t @ h_s
    if layer.kind == "tensor":
        return h_t @ layer.w @ h_s
    w = torch.cat([layer.w_query, layer.w_key]).T
    return layer.w_v @ torch.tanh(w @ torch.cat([h_t, h_s]))


def normalised(scores, prior):
    weights = torch.stack([torch.exp(s) * w for s, w in zip(scores, prior, strict=True)])
    return weights / weights.sum()


def forward(net, xs, prior):
    """S and Aᵒ, from the weights of `net`."""
    shape = net.shape
    f = lstm if shape.cell == "lstm" else gru
    zero = xs.new_zeros(shape.hidden)
    h_v = [torch.tanh(net.w_xh.T @ x + net.b_v) for x in xs]  # Eq. 1
    state = zero, zero
    for h in h_v[-shape.memory :] if shape.memory else h_v:
        state = f(net.reader, state, h)  # Eq. 2
    c_g = state[0]
    state, themes, attention = (c_g, zero), [], []
    for t in range(shape.themes):
        state = f(net.recaller, state, c_g + net.steps[t])  # Eq. 3
        h_o = torch.tanh(net.w_hh.T @ state[0] + net.b_o)  # Eq. 4
        if shape.attention != "output":
            a = a_h = normalised([score(net.hidden_score, h_o, h) for h in h_v], prior)  # Eq. 6
            c_h = sum(a_i * h for a_i, h in zip(a_h, h_v, strict=True))  # Eq. 7
            h_o = torch.tanh(net.w_context.T @ c_h + net.w_state.T @ h_o)  # Eq. 8
        s = torch.sigmoid(net.w_hs.T @ h_o + net.b_s[t if shape.per_theme else 0])  # Eq. 5
        if shape.attention != "hidden":
            scores = [shape.sharpness * score(net.output_score, s, x) for x in xs]
            a = normalised(scores, prior)  # Eq. 9
            if shape.attention == "cascaded":
                a = net.lambda_a() * a + (1 - net.lambda_a()) * a_h  # Eq. 10
            c_o = sum(a_i * x for a_i, x in zip(a, xs, strict=True))  # Eq. 11
            s = net.lambda_c() * c_o + (1 - net.lambda_c()) * s  # Eq. 12
        themes.append(s)
        attention.append(a)
    return torch.stack(themes), torch.stack(attention)


def paper_loss(xs, themes, attention, lambda_s):
    """Eq. 14"""
    errors = (
        x - sum(s * a[i] for s, a in zip(themes, attention, strict=True)) for i, x in enumerate(xs)
    )
    return sum(e @ e for e in errors) / (2 * len(xs)) + lambda_s * themes.abs().sum()


def default_loss(xs, prior, themes, attention, lambda_s):
    target, n = prior[:, None] * xs, len(themes)
    error = target - prior.sum() / n * attention.T @ themes
    return error.square().sum() / target.square().sum() + lambda_s * themes.sum() / n
