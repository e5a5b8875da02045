"""Waiting for a condition, rather than for a fixed time."""

import time
from collections.abc import Callable

# Far longer than anything should take, so that a busy machine does not fail.
TIMEOUT_SECONDS = 120
# Seconds between looks at a condition.
POLL_INTERVAL = 0.005


def wait_until(awaited: str, has_happened: Callable[[], bool]) -> None:
    """Polls until `has_happened` returns true. Raises TimeoutError, with `awaited` as the
    description of what never happened, if that takes too long.
    """
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while not has_happened():
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited {TIMEOUT_SECONDS} s in vain for {awaited}")
        time.sleep(POLL_INTERVAL)
