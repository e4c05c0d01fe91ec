"""One step downhill."""

from playground.model.arrays import Floats
from playground.model.objective import Objective


def gradient_descent_step(
    objective: Objective, weights: Floats, loss_gradient: Floats, alpha: float
) -> Floats:
    """W ← (1 − αλ)W − α ∂ℓ/∂W, and b ← b − α ∂ℓ/∂b."""
    return (1 - alpha * objective.lam_per_term) * weights - alpha * loss_gradient
