"""The map from the variables, in the user's units, to the u that are trained on."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from playground.model.arrays import Floats
from playground.notation import Notation

Range = tuple[float, float]


@dataclass(frozen=True)
class Scaling:
    """u = (x − centre) / half_width, for each variable."""

    centre: tuple[float, ...]
    half_width: tuple[float, ...]

    @classmethod
    def identity(cls, variables: int) -> "Scaling":
        return cls((0.0,) * variables, (1.0,) * variables)

    @classmethod
    def to_unit(cls, ranges: Sequence[Range]) -> "Scaling":
        """Map each input's (low, high) to [−1, 1]; a constant input maps to 0."""
        centres = tuple((low + high) / 2 for low, high in ranges)
        return cls(centres, tuple((high - low) / 2 or 1.0 for low, high in ranges))

    @property
    def variables(self) -> int:
        return len(self.centre)

    @property
    def is_identity(self) -> bool:
        return self == Scaling.identity(self.variables)

    def apply(self, x: Floats) -> Floats:
        u = x - np.array(self.centre)[:, None]
        u /= np.array(self.half_width)[:, None]
        return u

    def formulas(self, us: list[str], xs: list[str], notation: Notation, digits: int) -> list[str]:
        def formula(u: str, x: str, centre: float, half: float) -> str:
            sign = notation.minus if centre > 0 else "+"
            shifted = f"({x} {sign} {notation.number(abs(centre), digits)})" if centre else x
            divided = "" if half == 1 else f" / {notation.number(half, digits)}"
            return f"{u} = {shifted}{divided}"

        return list(map(formula, us, xs, self.centre, self.half_width))
