"""Entropy and mutual information in nats, by Paninski's (2003) "best upper bound" estimator."""

import math
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from scipy.special import entr, gammaln

Counts = NDArray[np.integer]
Floats = NDArray[np.float64]

_MOST_REFITTED = 20
_SMALL_SAMPLE = 20
_MESH = 200
_DENSE = 20
_BINS_STEP = 1.01


def information(counts: Counts) -> float:
    """I(X; Y) from counts [values of X, values of Y]. Each entropy is estimated by itself.

    The joint alphabet has every pair of values, seen or not. Counting only the seen ones would leave a
    sparse feature most of its bias.
    """
    of_values = sum(counts.T[1:], counts[:, 0])
    of_labels = np.array([column.sum() for column in counts.T])
    pairs = np.count_nonzero(of_values) * np.count_nonzero(of_labels)
    return max(0.0, entropy(of_values) + entropy(of_labels) - entropy(counts.ravel(), int(pairs)))


def entropy(counts: Counts, bins: int = 0) -> float:
    """BUB over the values seen, or over a larger alphabet of `bins`."""
    counts = counts[counts > 0]
    total, bins = int(counts.sum()), bins or len(counts)
    if len(counts) < 2:
        return 0.0
    if total >= max(_DENSE * bins, 300):  # Here refitting is slow, and leaves BUB's starting point as it is.
        return float(_miller_madow(counts, total).sum()) + (bins - len(counts)) / (2 * total)
    return bub(counts, bins)


def plug_in(counts: Counts) -> float:
    return float(entr(counts / counts.sum()).sum())


def bub(counts: Counts, bins: int) -> float:
    """`bins` may exceed the number of counts, where the size of the alphabet is known."""
    total = int(counts.sum())
    # The coefficients hardly change with the number of bins, and rounding it lets them be remembered.
    fitted = _coefficients(total, round(_BINS_STEP ** round(math.log(bins, _BINS_STEP))))
    small = np.bincount(counts[counts < len(fitted)], minlength=len(fitted))
    small[0] += bins - len(counts)
    return float(small @ fitted + _miller_madow(counts[counts >= len(fitted)], total).sum())


def _miller_madow(counts: Counts, total: int) -> Floats:
    terms: Floats = entr(counts / total) + (1 - counts / total) / (2 * total)
    return terms


@lru_cache(maxsize=4096)
def _coefficients(total: int, bins: int) -> Floats:
    """What a bin adds to the estimate for each small count. Larger counts keep Miller and Madow's term."""
    if total < _SMALL_SAMPLE:
        grid = np.linspace(0, 1, 5 * total + 1).clip(1e-12, 1 - 1e-12)
        binomial = _binomial(total, grid, total + 1)
        system = bins**2 * binomial @ binomial.T + total * _roughness(total + 1)
        return np.linalg.solve(system, bins**2 * binomial @ entr(grid)).astype(np.float64)

    reach = 1 + min(total, int(np.ceil(80 * max(total / bins, 1))))
    grid, binomial = _near_zero(total)
    start = _miller_madow(np.arange(reach), total)
    most = min(_MOST_REFITTED, total)
    # One least-squares problem for each k, solved together: row k changes only the first k coefficients.
    free = np.tri(most, dtype=bool)
    head, steps = binomial[:most], _roughness(most + 1)[:most]
    gaps = entr(grid) - start[: len(binomial)] @ binomial[:reach]
    pull = bins**2 * head @ gaps - total * steps @ start[: most + 1]
    system = bins**2 * head @ head.T + total * steps[:, :most]
    systems = np.where(free[:, :, None] & free[:, None], system, np.eye(most))
    changes = np.linalg.solve(systems, (free * pull)[..., None])[..., 0]
    bias = bins * np.abs(changes @ head - gaps).max(1)
    options = start + np.pad(changes, ((0, 0), (0, reach - most)))
    best: Floats = options[(bias**2 + _variance_bound(options, total, bins)).argmin(), :most]
    return best


def _variance_bound(options: Floats, total: int, bins: int) -> Floats:
    """The lesser of McDiarmid's bound and Steele's, for each row of coefficients."""
    jumps = np.diff(options, prepend=0) ** 2
    grid = np.linspace(1e-10 / bins, min(1, 30 / bins), _MESH, endpoint=False)
    expected = (jumps * np.arange(options.shape[1]) / total) @ _binomial(total, grid, options.shape[1])
    steele = 4 * (expected * np.minimum(bins, 1 / grid)).max(1)
    last_jump = float(np.diff(_miller_madow(np.array([total - 1, total]), total))[0]) ** 2
    bound: Floats = total * np.minimum(np.maximum(jumps[:, 1:].max(1), last_jump), steele)
    return bound


@lru_cache(maxsize=4)
def _near_zero(total: int) -> tuple[Floats, Floats]:
    """The probabilities that give small counts, and the chance of each count. Past 120, that is nil."""
    grid = np.geomspace(1e-4 / total, min(1, 30 / total) - 1e-10 / total, _MESH)
    return grid, _binomial(total, grid, min(total, 120) + 1)


def _binomial(total: int, chances: Floats, terms: int) -> Floats:
    """[counts, chances]"""
    counts = np.arange(terms)[:, None]
    ways = gammaln(total + 1) - gammaln(counts + 1) - gammaln(total - counts + 1)
    logarithms = ways + counts * np.log(chances) + (total - counts) * np.log1p(-chances)
    table: Floats = np.exp(logarithms.clip(min=-200))
    return table


def _roughness(size: int) -> Floats:
    """The quadratic form that sums the squared differences of neighbours."""
    differences = np.diff(np.eye(size), axis=0)
    return differences.T @ differences
