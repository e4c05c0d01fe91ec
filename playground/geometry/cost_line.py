"""The cost along one weight, while the others stay as they are."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from playground.geometry.planes import Parameter
from playground.model.arrays import Floats
from playground.model.objective import Objective

MOST_POINTS = 500  # of more, an even sample gives the curve's shape
MOST_STRETCHES, STRETCHES_UPHILL = 40, 2


@dataclass(frozen=True, eq=False)
class CostLine:
    objective: Objective
    weights: Floats
    along: Parameter
    cost: float
    loss_gradient: Floats

    @property
    def position(self) -> float:
        return float(self.weights[self.along])

    @property
    def slope(self) -> float:
        """∂J/∂w, with the penalty's part."""
        return float(
            (self.loss_gradient + self.objective.penalty_gradient(self.weights))[self.along]
        )

    def weights_at(self, position: float) -> Floats:
        weights = self.weights.copy()
        weights[self.along] = position
        return weights

    @np.errstate(all="ignore")
    def costs(self, positions: Floats) -> Floats:
        """A sample's curve is shifted and tilted, so that it has the true cost and slope here."""
        some, offsets = self._sample, positions - self.position
        costs = np.array([some.cost(self.weights_at(each)) for each in positions])
        if some is self.objective:
            return costs
        cost, gradient = some.evaluate(self.weights)
        return costs + self.cost - cost + offsets * (self.loss_gradient - gradient)[self.along]

    @cached_property
    def reach(self) -> float:
        """About how far downhill the cost is as high as here again. It is signed.

        A gentle far side is cut short, or the hop would be a speck beside it."""
        objective, term = self.objective, self.along[1]
        sharpest = objective.loss_curvature * objective.products[term, term] / objective.points
        reach = -2 * self.slope / (sharpest + objective.ridge or 1)
        uphill = 0
        for _ in range(0 if objective.loss.quadratic else MOST_STRETCHES):
            near, far = self.costs(self.position + reach * np.array([1, 1.3]))
            if near < far < self.cost and uphill < STRETCHES_UPHILL:
                uphill += 1
            elif not near - far > 0.01 * (self.cost - far):
                break
            reach *= 1.3
        return float(reach)

    @cached_property
    def _sample(self) -> Objective:
        points = self.objective.points
        every = np.arange(0, points, points // MOST_POINTS + 1)
        return self.objective if len(every) == points else self.objective.on_points(every)
