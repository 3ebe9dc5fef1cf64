"""Keeping training apart from the PyTorch settings of the program that calls it.

The default dtype, default device and random generator are not handled here: training never uses
them. It names each tensor's dtype and device, and has a generator of its own.
"""

import contextlib
import sys
import threading
from collections.abc import Callable, Iterator

import torch

_threads_lock = threading.Lock()


@contextlib.contextmanager
def isolated(device: torch.device) -> Iterator[None]:
    """Gradients on, autocast off, denormals flushed and one core, for this thread and block only.

    Sums round differently when shared out, so with more cores a result would depend on how many.
    Fading gradients reach denormal numbers, at which many CPUs are very slow.
    """
    with contextlib.ExitStack() as stack:
        stack.enter_context(torch.inference_mode(False))
        stack.enter_context(torch.enable_grad())
        for kind in {"cpu", device.type}:
            stack.enter_context(torch.autocast(kind, enabled=False))
        stack.callback(_swap_thread_count, _swap_thread_count(1))
        stack.callback(torch.set_flush_denormal, _flushes_denormals())
        torch.set_flush_denormal(True)
        yield


def _flushes_denormals() -> bool:
    """PyTorch can't say, but the flag is the CPU's and so applies to Python's floats too."""
    return sys.float_info.min / 2 == 0


def _swap_thread_count(count: int) -> int:
    """Set how many cores PyTorch uses for the calling thread, and return the number before.

    `set_num_threads` also sets the number that new threads start with. So one new thread reads
    that number first, and another puts it back.
    """
    with _threads_lock:
        before, initial = torch.get_num_threads(), []
        _in_new_thread(lambda: initial.append(torch.get_num_threads()))
        torch.set_num_threads(count)
        _in_new_thread(lambda: torch.set_num_threads(initial[0]))
    return before


def _in_new_thread(function: Callable[[], None]) -> None:
    thread = threading.Thread(target=function)
    thread.start()
    thread.join()
