"""A seat's log as Markdown."""

import re
from typing import Any

from nightdeck.engine.log import Line
from nightdeck.engine.table import Table

_MARKUP = re.compile(
    r"[\\`*_\[\]<>#|~&$@{}]"
    r"|:(?=\S)|(?<=www)\.",  # What would make a link or an emoji of plain words.
    re.IGNORECASE,
)
_LIST_MARK = re.compile(r"\A(\d*)((?<=\d)[.)]|\A[-+])")
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def log_as_markdown(table: Table[Any], seat: str) -> str:
    """All that the seat has been told, oldest first."""
    reader = table.seat(seat)
    whose = table.seats.get(reader.id, "The GM" if reader is table.gm else "Everyone")
    lines = reversed(list(table.timeline.log.newest_first(reader.id)))
    opening = f"# {_text(table.state.title)}\n\nAs known to: {_text(whose)}\n\n"
    return re.sub(r"\n{3,}", "\n\n", opening + "".join(map(_line, lines)))


def _line(line: Line) -> str:
    text = _text(line.text)
    if roll := line.roll:
        dice = [f"{kind}: {', '.join(map(str, faces))}" for kind, faces in roll.faces.items()]
        working = "; ".join([*dice, *(f"{part.source}: {part.effect}" for part in roll.parts)])
        text += f" ({_text(working)})" if working else ""
    if line.struck:
        text = f"~~{text}~~ (taken back)"
    text += " *(private)*" * line.private
    return f"\n## {text}\n\n" if line.heading else f"- {text}\n"


def _text(text: str) -> str:
    """On one line, with a backslash before whatever Markdown would take for markup."""
    line = " ".join(_CONTROL.sub(" ", text).split())
    return _LIST_MARK.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", line))
