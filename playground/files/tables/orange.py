"""Orange's tables, which have a row of types and a row of flags under the names."""

from dataclasses import replace

from playground.files.tables.cells import is_value
from playground.files.tables.grid import Grid, has_weights

CATEGORIES = {"discrete", "d"}
TYPES = {*CATEGORIES, "continuous", "c", "string", "s", "text", "time", "t", "basket"}
TARGET, UNUSED, WEIGHT = {"class", "c"}, {"meta", "m", "ignore", "i"}, {"weight", "w"}


def with_orange_header(grid: Grid) -> Grid:
    """Any other grid comes back as it is."""
    if grid.has_header or len(grid.rows) < 3:
        return grid
    names, types, third = grid.rows[:3]
    flags = [{word for word in cell.split() if "=" not in word} for cell in third]
    has_flags = all(each <= TARGET | UNUSED | WEIGHT for each in flags)
    data = grid.rows[2 + has_flags : 22 + has_flags]
    lists_values = [" " in cell for cell in types]  # in place of the word "discrete"
    are_types = all(cell in TYPES or " " in cell or not cell for cell in types)
    # Words such as "c" and "time" may be data, but not above numbers, nor with flags below.
    is_above_numbers = any(
        cell in TYPES and any(is_value(row[n]) for row in data if n < len(row))
        for n, cell in enumerate(types)
    )
    is_flagged = has_flags and any(len(word) > 1 for each in flags for word in each)
    if not (are_types and len(types) <= len(names) and (is_above_numbers or is_flagged)):
        return grid

    def flagged(words: set[str]) -> tuple[int, ...]:
        return tuple(n for n, each in enumerate(flags) if has_flags and each & words)

    if flagged(WEIGHT):
        raise has_weights(grid.name)
    return replace(
        grid,
        rows=[names, *grid.rows[2 + has_flags :]],
        lines=[grid.lines[0], *grid.lines[2 + has_flags :]],
        has_header=True,
        categories=tuple(
            n for n, cell in enumerate(types) if cell in CATEGORIES or lists_values[n]
        ),
        target=next(iter(flagged(TARGET)), None),
        unused=flagged(UNUSED),
    )
