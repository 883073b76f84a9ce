"""Count NumPy arrays of labels without a Python loop. NumPy is imported only if it made them."""

from collections import Counter
from typing import Any


def as_arrays(true: Any, predicted: Any) -> tuple[Any, Any] | None:
    """Two equally long arrays, if both hold integers or both fixed-width text; else None."""
    types: list[Any] = [getattr(column, "dtype", None) for column in (true, predicted)]
    kinds = {dtype.kind if hasattr(dtype, "char") else "" for dtype in types}  # pandas' own lack it
    if not (kinds <= {"i", "u"} or kinds == {"U"}):
        return None
    import numpy as np

    a, b = np.asarray(true), np.asarray(predicted)
    return (a, b) if a.ndim == 1 and a.shape == b.shape else None


def count_array(labels: Any) -> Counter[Any]:
    import numpy as np

    if labels.dtype.kind != "U" or not labels.size:
        found, times = np.unique(labels, return_counts=True)
        return Counter(dict(zip(found.tolist(), times.tolist(), strict=True)))
    # Sorting text is slow. So hash each label to a bucket, count the labels that equal their
    # bucket's last one, and leave the few others to Python.
    letters = np.ascontiguousarray(labels).view(np.uint32).reshape(len(labels), -1)
    mixers = np.random.default_rng(0).integers(2**32, size=letters.shape[1], dtype=np.uint32)
    buckets = ((letters @ mixers) >> 16).astype(np.intp)
    last = np.zeros(2**16, np.intp)
    last[buckets] = np.arange(len(labels))
    others = labels != labels.take(last[buckets])
    times = np.bincount(buckets[~others])
    (used,) = times.nonzero()
    counted = Counter(dict(zip(labels[last[used]].tolist(), times[used].tolist(), strict=True)))
    return counted + Counter(labels[others].tolist())
