"""What the workbook library does not tell, read from the XML inside .xlsx and .ods files:
how large a sheet would be, which rows are hidden, and an .ods file's merged cells."""

import io
import re
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from xml.etree import ElementTree

from playground.files.disk import refuse_if_too_large
from playground.limits import MAX_CELLS, InputError

Merge = tuple[tuple[int, int], tuple[int, int]]  # its first and its last (row, column), from 0
ODS_SHEETS = "content.xml"


@dataclass
class Markup:
    hidden: list[range] = field(default_factory=list)  # rows, from 1
    merges: list[Merge] = field(default_factory=list)
    cells: int = 0  # up to its farthest value
    is_ods: bool = False


def refuse_if_too_many_cells(name: str, content: bytes) -> None:
    """Check a workbook before it is opened: one cell in a far corner makes the reader lay out all
    those between."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        refuse_if_too_large(f"{name}, unpacked,", sum(each.file_size for each in archive.filelist))
        parts = archive.namelist()
        sizes = [_xlsx_cells(archive.read(part)) for part in parts if "worksheets/" in part]
        if ODS_SHEETS in parts:
            sizes += [sheet.cells for sheet in _ods_sheets(archive.read(ODS_SHEETS))]
    if max(sizes, default=0) > MAX_CELLS:
        raise InputError(f"{name} has a sheet over the limit of {MAX_CELLS:,} cells.")


def markup_of(content: bytes, sheet: int) -> Markup:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        parts = archive.namelist()
        if ODS_SHEETS in parts:
            return [*_ods_sheets(archive.read(ODS_SHEETS))][sheet]
        if "xl/workbook.xml" not in parts:
            return Markup()
        listed = ElementTree.fromstring(archive.read("xl/workbook.xml")).findall(".//{*}sheet")
        (key,) = (value for name, value in listed[sheet].items() if name.endswith("}id"))
        links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
        target = next(link.attrib["Target"] for link in links if link.get("Id") == key)
        xml = archive.read(target[1:] if target.startswith("/") else f"xl/{target}")
    hidden = re.findall(rb"""[<:]row\s(?=[^>]*\bhidden=["'][1t])[^>]*?\br=["'](\d{1,10})""", xml)
    return Markup([range(int(row), int(row) + 1) for row in hidden])


def _xlsx_cells(sheet: bytes) -> int:
    rows, letters = 0, b""
    for cell in re.finditer(rb"""[<:]c\s[^>]*?\br=["']([A-Z]+)(\d{1,10})["'][^>]*(?<!/)>""", sheet):
        rows, letters = max(rows, int(cell[2])), max(letters, cell[1].rjust(7, b"@"))
    return rows * sum((letter - ord("@")) * 26**n for n, letter in enumerate(letters[::-1]))


def _ods_sheets(xml: bytes) -> Iterator[Markup]:
    """An .ods file can ask for a row or a cell any number of times."""

    def count(what: bytes, tag: bytes) -> int:
        found = re.search(what + rb"""=["'](\d{1,15})""", tag)
        return int(found[1]) if found else 1

    for table in re.split(rb"<table:table[\s>]", xml)[1:]:
        markup, row, column, widest = Markup(is_ods=True), 0, 0, 0
        for tag in re.finditer(rb"<table:(?:covered-)?table-(row|cell)[\s>/][^<]*", table):
            repeats = count(b"-repeated", tag[0])
            if tag[1] == b"row":
                if re.search(rb"""visibility=["'](collapse|filter)""", tag[0]):
                    markup.hidden.append(range(row + 1, row + 1 + repeats))
                row, column = row + repeats, 0
                continue
            if (spanned := count(b"rows-spanned", tag[0])) > 1:
                markup.merges.append(((row - 1, column), (row + spanned - 2, column)))
            column += repeats
            if b"value" in tag[0]:
                widest = max(widest, column)
                markup.cells = row * widest
        yield markup
