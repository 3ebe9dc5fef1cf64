"""The network and its training. It needs only torch, NumPy and SciPy."""
