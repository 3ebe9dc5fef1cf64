"""How many jobs this process can afford, which in a container is fewer than the machine can."""

import contextlib
import os
from pathlib import Path, PurePosixPath

import joblib

# A worker holds about 0.8 GB, and the optional models add up to 0.7 GB.
_JOB_BYTES, _JOB_WITH_MODELS_BYTES = 2**30, 2 * 2**30


def default_jobs(with_models: bool) -> int:
    """One a core, as far as the memory goes. joblib counts cores by affinity and CPU quota."""
    cores, memory = joblib.cpu_count(), memory_limit()
    each = _JOB_WITH_MODELS_BYTES if with_models else _JOB_BYTES
    return cores if memory is None else max(min(cores, memory // each), 1)


def memory_limit(root: Path = Path("/")) -> int | None:
    """In bytes: the least of the machine's memory and its control groups' limits, if known."""
    limits = []
    if hasattr(os, "sysconf"):
        limits.append(os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE"))
    for file in _limit_files(root):
        with contextlib.suppress(OSError, ValueError):  # no such group here, or "max"
            limits.append(int(file.read_text()))
    return min(limits, default=None)


def _limit_files(root: Path) -> list[Path]:
    """Those of this process's group and of each group above it, in cgroups version 1 or 2."""
    try:
        memberships = (root / "proc/self/cgroup").read_text().splitlines()
    except OSError:
        return []
    files = []
    for _, controllers, name in (line.split(":", 2) for line in memberships):
        if controllers in ("", "memory"):
            group = PurePosixPath(name.lstrip("/"))
            file = "memory.limit_in_bytes" if controllers else "memory.max"
            mount = root / "sys/fs/cgroup" / controllers
            files += [mount / each / file for each in (group, *group.parents)]
    return files
