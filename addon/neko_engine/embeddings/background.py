"""What a household's talk is usually about, so that a search can look past it."""

import numpy as np

from .embedder import Vectors

MEAN_PRIOR = 20  # zero vectors in the mean, so that that of a few texts counts for little
SPREAD_PRIOR = 200  # likewise for the covariance
SHRINKAGE = 1.0  # of the covariance towards a sphere, in units of its mean variance


class Background:
    """The mean and covariance of a sample of vectors of length 1.

    Bland remarks are near to every question, and a daily subject crowds out a rare one. So a query
    is measured from the mean, and each direction counts less the more the talk varies along it,
    as a common keyword does.
    """

    def __init__(self, sample: Vectors) -> None:
        self.size, dimensions = sample.shape
        self._mean = sample.sum(axis=0) / (self.size + MEAN_PRIOR)
        centred = sample - self._mean
        scatter = centred.T @ centred
        variance = np.trace(scatter) / max(self.size, 1) / dimensions or 1.0
        ridge = variance * (SHRINKAGE * self.size + SPREAD_PRIOR)
        self._weights = np.linalg.inv(scatter + ridge * np.eye(dimensions, dtype=np.float32))

    def contrast(self, query: Vectors) -> Vectors:
        """Return the direction that best tells the query from the usual talk."""
        return np.asarray(self._weights @ (query - self._mean), np.float32)
