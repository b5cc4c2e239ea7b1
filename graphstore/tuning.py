"""Settings for processes that are graphstore's own. The library never applies them to a caller's."""

import gc


def collect_seldom() -> None:
    """Loading a model and parsing make millions of objects and hardly a cycle, so collecting often only costs time."""
    gc.set_threshold(200_000, 20, 20)
