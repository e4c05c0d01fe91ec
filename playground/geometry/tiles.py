"""Sharing a rectangle among the models of a comparison."""

from math import ceil

Rectangle = tuple[int, int, int, int]  # left, top, width, height
AXIS_WIDTH, HEADING_AND_AXIS_HEIGHT = 50, 80


def tiles(count: int, width: int, height: int, magnification: float = 1.0) -> list[Rectangle]:
    """Lay plots out in one row or two, whichever leaves them roomier."""

    def room(columns: int) -> float:
        across = width / columns - AXIS_WIDTH * magnification
        down = height / ceil(count / columns) - HEADING_AND_AXIS_HEIGHT * magnification
        return min(across, down)

    columns = count if count <= 2 else max(count, 2, key=room)
    across, down = width // columns, height // ceil(count / columns)
    return [(n % columns * across, n // columns * down, across, down) for n in range(count)]
