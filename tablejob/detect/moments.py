"""The mean and the deviation of a few whole numbers."""

from math import sqrt

from tablejob.core.buffers import Ints


def mean(values: Ints) -> float:
    return values.total() / values.size if values.size else 0.0


def deviation(values: Ints) -> float:
    squares = 0
    for at in range(values.size):
        squares += values.at(at) * values.at(at)
    variance = squares / values.size - mean(values) * mean(values) if values.size else 0.0
    return sqrt(max(variance, 0.0))
