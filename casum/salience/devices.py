"""Where training runs."""

import torch

from casum.errors import InputError

# Sentences × hidden units. Under this, an epoch is a few hundred tiny kernels that one CPU core
# finishes in a few milliseconds, and the whole run is over before a GPU has started up.
_WORTH_A_GPU = 100_000


def available_devices() -> list[str]:
    present = {"cuda": torch.cuda.is_available(), "mps": torch.backends.mps.is_available()}
    return [*(name for name in present if present[name]), "cpu"]


def choose_device(asked: str, sentences: int, hidden: int) -> torch.device:
    """The device named by `asked`. For "auto", a GPU if there is one and the work is large."""
    if asked == "cpu" or (asked == "auto" and max(sentences, hidden) * hidden < _WORTH_A_GPU):
        return torch.device("cpu")
    devices = available_devices()
    if asked != "auto" and asked not in devices:
        raise InputError(
            f"The device {asked} is not available: this machine has no such GPU, or PyTorch "
            f"{torch.__version__} was built without it. Use --device {devices[0]} or auto."
        )
    return torch.device(devices[0] if asked == "auto" else asked)
