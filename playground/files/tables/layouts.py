"""Text that is laid out in a way of its own. Each reader gives None for any other text."""

import re

from playground.files.tables.cells import Decimal, is_value
from playground.files.tables.delimited import delimiter_of, read_delimited
from playground.files.tables.grid import Grid, Report, has_weights
from playground.limits import InputError

HEAD = 200_000  # characters, within which a layout shows itself
_LINES = re.IGNORECASE | re.MULTILINE
_QUOTED = re.compile(r"""'(?:[^'\\\n]|\\.)*'|"(?:[^"\\\n]|\\.)*\"""")
_NAME = rf"{_QUOTED.pattern}|[^\s{{]+"
_ATTRIBUTE = re.compile(rf"^[ \t]*@attribute\s+({_NAME})\s*(\{{?)", _LINES)
_GROUP = re.compile(r"[(\[]([^()\[\]\n]{0,200}[,;][^()\[\]\n]{0,200})[)\]]")
_BETWEEN_GROUPS = " \t,;[](){}"


def read_arff(name: str, text: str, report: Report) -> Grid | None:
    marker = re.search(r"^[ \t]*@data\b.*", text[: 10 * HEAD], _LINES)
    attributes = _ATTRIBUTE.findall(text[: marker.start()]) if marker else []
    if not (marker and attributes):
        return None
    line, body = (
        text.count("\n", 0, marker.start()),
        re.sub(r"(?m)^ *%.*", "", text[marker.end() :]),
    )
    if re.search(r"(?m)^ *\{", body):
        raise InputError(f"{name} is a sparse ARFF file. Save it with every value written out.")
    if re.search(r"(?m)[, \t]\{[\d. eE+-]+\} *$", body):
        raise has_weights(name)
    nominal = tuple(index for index, (_, brace) in enumerate(attributes) if brace)
    sample, stated = body[:HEAD], {"has_header": True, "decimal": Decimal.POINT}
    delimiter = next((mark for mark in ",\t" if mark in sample), " ")
    grid = Grid(name, [], [], delimiter, categories=nominal, **stated)  # type: ignore[arg-type]
    grid.add(line + 1, [_unquoted(title) for title, _ in attributes])
    body = _QUOTED.sub(_in_single_quotes, body) if '"' in body else body
    return read_delimited(grid, "\n" * line + body, report, quote="'", escape="\\")


def _in_single_quotes(quoted: re.Match[str]) -> str:
    """ARFF has two kinds of quotation mark, and the csv module takes one."""
    return "'" + re.sub(r"(['\\])", r"\\\1", _unquoted(quoted[0])) + "'"


def _unquoted(title: str) -> str:
    return re.sub(r"\\(.)", r"\1", title[1:-1]) if title[0] in "'\"" else title


def read_nist(name: str, text: str, report: Report) -> Grid | None:
    """The reference data sets: prose, then "Data:" and the names, with the response first."""
    for marker in re.finditer(r"(?m)^ *Data: +(\S.*)\n\s*(\S.*)", text[:HEAD]):
        names, first = marker[1].split(), marker[2].split()
        if len(names) == len(first) and all(map(is_value, first)) and not is_value(names[0]):
            grid = Grid(name, [], [], " ", has_header=True, decimal=Decimal.POINT, target=0)
            above = "\n" * text.count("\n", 0, marker.start())
            return read_delimited(grid, above + text[marker.start(1) :], report)
    return None


def read_printed_frame(name: str, text: str, report: Report) -> Grid | None:
    """Read a table as pandas prints it: right-aligned under the names, after an index that has
    none."""
    lines = text[:HEAD].strip("\n").split("\n")[:6]
    is_aligned = len(lines) > 2 and len({len(line.rstrip()) for line in lines}) == 1
    if not (is_aligned and lines[0].startswith("  ") and not re.search(r"[,;|\t]", lines[0])):
        return None
    if any(line.startswith(" ") for line in lines[1:]) or re.search(r"\S,\S", lines[1]):
        return None
    if re.search(r"(?m)(^|\s)\.\.\.?(\s|$)|\\$", text):
        raise InputError(f"{name} was cut short or wrapped in printing. Save it with to_csv().")
    body = re.sub(r"(?m)^\[\d+ rows x \d+ columns\]$", "", text).split("\n")
    filled = [line for line in body if line.strip()]
    # A column ends where every line has a word that ends; an index alone is left-aligned.
    ends = sorted(set.intersection(*({m.end() for m in re.finditer(r"\S+", n)} for n in filled)))
    index = max(len(line.split()[0]) for line in filled[1:])
    grid = Grid(name, [], [], "\t", has_header=True, decimal=Decimal.POINT)
    cuts = list(zip([0, index, *ends], [index, *ends], strict=False))
    for number, line in enumerate(body, start=1):
        grid.add(number, [line[start:end].strip() for start, end in cuts])
    return grid if len(ends) > 1 else None


def read_pairs(name: str, text: str, report: Report) -> Grid | None:
    """(3, 14), (9, 26), … with any number of them on a line."""
    lines = [line[:2000] for line in text[:HEAD].split("\n") if line.strip(_BETWEEN_GROUPS)][:20]
    begun = [re.sub(r"^\w+ *= *|[(\[][^()\[\]]*$", "", line) for line in lines[len(lines) > 2 :]]
    if not begun or any(_GROUP.sub("", line).strip(_BETWEEN_GROUPS) for line in begun):
        return None
    numbered = enumerate(text.split("\n"), start=1)
    rows = [(n, row) for n, line in numbered for row in _GROUP.findall(line) or [line.strip("[] ")]]
    joined = "\n".join(row for _, row in rows)
    grid = read_delimited(Grid(name, [], [], delimiter_of(name, joined)), joined, report)
    grid.lines[:] = [rows[line - 1][0] for line in grid.lines]
    return grid


LAYOUTS = (read_arff, read_nist, read_printed_frame, read_pairs)
