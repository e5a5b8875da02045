"""Waiting for a condition, rather than for a fixed time."""

import time
from collections.abc import Callable

# Seconds. Far longer than anything should take, so that a busy machine does not fail.
PATIENCE = 120
# Seconds between looks at a condition.
POLL_INTERVAL = 0.005


def wait_until(awaited: str, has_happened: Callable[[], bool]) -> None:
    """Raises TimeoutError, naming what was awaited, if it does not happen."""
    deadline = time.monotonic() + PATIENCE
    while not has_happened():
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited {PATIENCE} s in vain for {awaited}")
        time.sleep(POLL_INTERVAL)
