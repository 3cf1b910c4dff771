"""The scale of a bar chart."""

from itertools import count

_MOST_STEPS = 4


def axis_ticks(tallest: int) -> range:
    """Round numbers, from 0 to no less than the tallest bar."""
    tallest = max(1, tallest)
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if step * _MOST_STEPS >= tallest)
    return range(0, tallest + step, step)
