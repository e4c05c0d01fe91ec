"""What the app accepts, and the error that refuses the rest."""

MAX_POINTS = 200_000
MAX_FILE_BYTES = 50_000_000
MAX_COLUMNS = 5_000
MAX_CELLS = 10_000_000  # of a workbook's sheet, the empty ones included
MAX_CLASSES = 10
MAX_TERMS = 500
MAX_MODELS = 4  # in one comparison
MAX_MAGNITUDE = 1e100  # squares, and a million times those, stay finite


class InputError(ValueError):
    """Input that cannot be used. The message is one line for the user, and names the cause."""


def max_degree(inputs: int) -> int:
    return 15 if inputs == 1 else 10
