"""A first row of numbers that may be a header: years, or the 0, 1, 2, … that pandas writes."""

from itertools import pairwise

from playground.files.tables.cells import Decimal, read_number, split_unit
from playground.files.tables.grid import Grid
from playground.files.tables.reading import Unsettled

YEARS, MOST_YEARS_APART, SAMPLE_ROWS = range(1800, 2101), 10, 200


def names_columns(grid: Grid, at: int, numeric: list[int]) -> bool:
    """Raises Unsettled where a person could not be sure either."""
    row, below = grid.rows[at], grid.rows[at + 1 : at + SAMPLE_ROWS]
    columns = {n: [each[n] for each in below if n < len(each)] for n in numeric if n < len(row)}
    if len(below) < 2:
        return False
    counted = row[not row[0] :]
    if len(counted) > 1 and counted == [str(n) for n in range(len(counted))]:
        has_fractions = (all("." in cell for cell in cells) for cells in columns.values())
        return all(has_fractions) or (not row[0] and all(each[0] for each in below))
    if not all(_is_year(row[n]) for n in columns):
        return False
    if any(all(map(_is_year, cells)) for cells in columns.values()):
        return False  # a column of years, whose first row happens to look like more of them
    years = [int(row[n]) for n in columns]
    steps = [abs(b - a) for a, b in pairwise(years)]
    if 0 in steps:
        return False
    if len(steps) > 1 and len(set(steps)) == 1 and steps[0] <= MOST_YEARS_APART:
        return True
    if all(_stands_apart(int(row[n]), cells) for n, cells in columns.items()):
        return True
    if steps and max(steps) <= MOST_YEARS_APART:
        line, cells = grid.lines[at], ", ".join(row[:3])
        question = f"{grid.name}, line {line}: {cells} may be years that name the columns, or data."
        raise Unsettled(question, "header_row", f"Say which with {{}} {line}, or 0 for data.")
    return False


def _is_year(cell: str) -> bool:
    return len(cell) == 4 and cell.isdecimal() and int(cell) in YEARS


def _stands_apart(year: int, cells: list[str]) -> bool:
    """Whether it is further outside the other numbers than twice their range."""
    readings = (read_number(split_unit(cell)[0], mark) for cell in cells for mark in Decimal)
    numbers = [number for number in readings if number is not None]
    low, high = min(numbers, default=year), max(numbers, default=year)
    is_far = not low - 2 * (high - low) <= year <= high + 2 * (high - low)
    return is_far or not any(cell.lstrip("-").isdecimal() for cell in cells)
