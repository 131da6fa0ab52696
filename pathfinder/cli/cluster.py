"""Solves the chunks of `pathfinder batch` on a Dask cluster."""

import pkgutil
from collections.abc import Generator
from concurrent.futures import CancelledError
from typing import Any

import distributed

from ..errors import InputError
from .batch_problems import Contest, Row, solve_pairs

_PATIENCE = 10  # seconds, for the scheduler and then for a first worker


def solve(chunks: list[Contest], address: str) -> Generator[tuple[int, list[Row]], None, None]:
    try:
        client = distributed.Client(address, timeout=_PATIENCE)
    except (OSError, ValueError) as error:
        raise InputError(
            f"no Dask scheduler answers at {address} ({error}); start one with `dask scheduler`"
        ) from None
    with client:
        try:
            _check_ready(client, address)
            # A map goes to a worker once, and what the worker derives from it serves every chunk.
            maps = {id(chunk.entrants): chunk._replace(pairs=[]) for chunk in chunks}
            shared = {key: client.scatter([each], hash=False)[0] for key, each in maps.items()}
            futures = [
                client.submit(_solve_shared, shared[id(chunk.entrants)], chunk.pairs, pure=False)
                for chunk in chunks
            ]
            positions = {future: index for index, future in enumerate(futures)}
            for future in distributed.as_completed(futures):
                yield positions[future], future.result()
        except ImportError as error:
            raise InputError(
                f"part of the cluster at {address} cannot load Pathfinder ({error}); "
                "install this version for the scheduler and every worker"
            ) from None
        except (CancelledError, distributed.KilledWorker, OSError):
            raise InputError(
                f"the cluster at {address} lost a worker or its scheduler before the batch was "
                "done; look at their logs, and run it again"
            ) from None


def _check_ready(client: Any, address: str) -> None:
    try:
        client.wait_for_workers(1, timeout=_PATIENCE)
    except TimeoutError:
        raise InputError(
            f"the Dask scheduler at {address} has no workers; "
            f"start one with `dask worker {address}`"
        ) from None
    # Asked for by name, a function that cannot be imported comes back as an ImportError.
    for run in (client.run_on_scheduler, client.run):
        run(pkgutil.resolve_name, f"{__name__}:{_solve_shared.__name__}")


def _solve_shared(contest: Contest, pairs: list) -> list[Row]:
    return solve_pairs(contest._replace(pairs=pairs))
