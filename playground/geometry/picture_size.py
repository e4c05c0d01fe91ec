"""The size of an exported picture."""

from typing import NamedTuple

SLIDE = (1600, 900)
LEAST_ROOM = (600, 450)  # that it is laid out in, so that its text can be read on a slide


class PictureSize(NamedTuple):
    width: int
    height: int

    @classmethod
    def of(cls, width: int | None = None, height: int | None = None) -> "PictureSize":
        """A side that is not given makes it 16:9."""
        shape = SLIDE[0] / SLIDE[1]
        width = width or (round(height * shape) if height else SLIDE[0])
        return cls(width, height or round(width / shape))

    @property
    def laid_out(self) -> "PictureSize":
        """Its size before it is magnified."""
        scale = min(self.width / LEAST_ROOM[0], self.height / LEAST_ROOM[1])
        return PictureSize(round(self.width / scale), round(self.height / scale))

    def at_most(self, pixels: int) -> "PictureSize":
        share = min(pixels / max(self), 1)
        return PictureSize(round(self.width * share), round(self.height * share))
