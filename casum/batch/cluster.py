"""Workers on a Dask cluster."""

import contextlib
import logging
import warnings
from collections.abc import Iterator
from concurrent.futures import CancelledError

from casum.batch.workers import Workers
from casum.errors import InputError


@contextlib.contextmanager
def cluster_workers(address: str, most: int | None) -> Iterator[Workers]:
    """Dask itself hands the jobs of a worker that dies to the others."""
    try:
        from distributed import Client, KilledWorker
    except ImportError as error:
        raise InputError(
            f"--scheduler needs the dask extra ({error}). Install it with "
            "`pip install 'casum[dask]'`, or leave --scheduler out to use this machine."
        ) from error
    for name in ("distributed", "distributed.client"):  # they log tracebacks of a lost connection
        logging.getLogger(name).setLevel(logging.CRITICAL)
    try:
        client = Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(
            f"There is no Dask scheduler at {address} ({error}). Start one with `dask scheduler` "
            "and give the address that it prints."
        ) from error

    def capacity() -> int:
        return most or 2 * max(sum(client.nthreads().values()), 1)

    with client, warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Sending large graph")  # the documents have to travel
        if not client.nthreads():
            logging.getLogger("casum").warning("Waiting for a worker: run dask worker %s", address)
        try:
            yield Workers(client.get_executor(pure=False).submit, capacity, KilledWorker)
        except InputError:
            raise
        except Exception as error:  # which kind depends on the call that met the fault
            if client.status == "running" and not isinstance(error, CancelledError):
                raise InputError(
                    f"The cluster at {address} could not run casum ({error!r}). Install the same "
                    "versions of casum and Dask for its scheduler and every worker."
                ) from error
            raise InputError(
                f"The Dask scheduler at {address} was lost. Start it again and rerun this "
                "command, which will do only the topics that are left."
            ) from error
