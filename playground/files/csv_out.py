"""CSV that a spreadsheet opens as it is meant, and in which no one's text is a formula."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from playground.files.tables.cells import Decimal, read_number

Rows = Iterable[Sequence[object]]
SIGNS = "=+\\-@＝＋－＠﹦﹢﹣﹫"


def csv_bytes(rows: Rows, decimal: Decimal = Decimal.POINT) -> bytes:
    """With decimal commas, the cells are between semicolons."""
    text = delimited(rows, decimal, ";" if decimal is Decimal.COMMA else ",")
    return text.encode("utf-8-sig", "replace")  # without the mark, Excel misreads accents


def delimited(rows: Rows, decimal: Decimal, delimiter: str) -> str:
    text, has_commas = io.StringIO(), decimal is Decimal.COMMA
    # A spreadsheet may split at another mark than ours, and then ignores our quotation marks.
    comma = "" if delimiter == "," else ","
    formula = re.compile(rf"""(?:^|(?<=[;\t\r\n{comma}]))(?=[\s"]*[{SIGNS}])""")

    def written(cell: object) -> object:
        if isinstance(cell, float):
            return str(cell).replace(".", ",") if has_commas else cell
        if not isinstance(cell, str) or (cell.isascii() and read_number(cell, decimal) is not None):
            return cell
        return formula.sub("'", cell)  # an apostrophe keeps it text

    writer = csv.writer(text, delimiter=delimiter)
    writer.writerows(map(written, row) for row in rows)
    return text.getvalue()
