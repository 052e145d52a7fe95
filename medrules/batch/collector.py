"""The garbage collector's setting for the processes that medrules owns."""

import gc


def collect_seldom() -> None:
    """Lexicons and compiled rules are many long-lived objects. Scanning them often costs a tenth of a run."""
    # Collections are then rare, so the older generations must not wait for many of them.
    gc.set_threshold(500_000, 2, 2)
