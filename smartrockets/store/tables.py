"""Results as CSV."""

import csv
import io
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from smartrockets.errors import printable
from smartrockets.files import atomic


def _cell(value: Any) -> Any:
    """A spreadsheet would run text that begins like a formula. An apostrophe before it keeps it text."""
    if not isinstance(value, str):
        return value
    text = printable(value)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def write_table(rows: Iterable[Mapping[str, Any]], path: Path) -> None:
    """The first row's keys are the headings."""
    with atomic(path) as file:
        text = io.TextIOWrapper(file, "utf-8", newline="")
        writer = csv.writer(text)
        for index, row in enumerate(rows):
            if index == 0:
                writer.writerow(row)
            writer.writerow(map(_cell, row.values()))
        text.detach()
