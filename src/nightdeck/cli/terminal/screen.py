"""What one seat is shown. Nothing is printed that the seat may not know."""

import shutil
import textwrap
from collections.abc import Iterable
from typing import Any

from msgspec import to_builtins

from nightdeck.cli.output import show
from nightdeck.cli.terminal import outline
from nightdeck.cli.terminal.menus import Section
from nightdeck.engine.log import Line
from nightdeck.engine.seat import Seat
from nightdeck.engine.spots import Spot
from nightdeck.engine.table import Table
from nightdeck.names import listed


class Screen:
    def __init__(self, table: Table[Any], seat: Seat[Any], *, err: bool) -> None:
        self.seat = seat
        self.err = err
        """Standard output is kept for JSON."""
        self.numbered: list[str] = []
        """The command behind each number of the latest menu."""
        self._table = table

    def write(self, text: str = "", **style: Any) -> None:
        show(text, err=self.err, **style)

    def wrapped(self, lines: Iterable[str], **style: Any) -> None:
        width = max(40, shutil.get_terminal_size((100, 24)).columns - 1)
        for line in lines:
            hanging = " " * (len(line) - len(line.lstrip()) + 4)
            for n, paragraph in enumerate(line.split("\n")):
                first = hanging if n else ""
                rows = textwrap.wrap(
                    paragraph, width, initial_indent=first, subsequent_indent=hanging
                )
                for row in rows:
                    self.write(row, **style)

    def opening(self) -> None:
        self.write(self._table.state.title, bold=True)
        self.wrapped(outline.prose(to_builtins(self.seat.view)))

    def news(self) -> None:
        """The feed's lines that are new, or newly struck out."""
        for line in self._table.timeline.log.take_unsaved(self.seat.id):
            self._tell(line)

    def skip_news(self) -> None:
        self._table.timeline.log.take_unsaved(self.seat.id)

    def _tell(self, line: Line) -> None:
        if line.struck:
            self.write(f"(struck out) {line.text}", dim=True)
        elif line.heading:
            self.write(f"== {line.text} ==", bold=True)
        else:
            self.write(f"(private) {line.text}" if line.private else line.text)
            if line.roll and line.roll.faces:
                faces = (f"{die}={', '.join(map(str, f))}" for die, f in line.roll.faces.items())
                self.write(f"    {'  '.join(faces)}", dim=True)

    def state_of_play(self) -> None:
        self.write()
        self.wrapped(self._table.game.describe(self.seat.view), fg="cyan")

    def detail(self, path: str) -> None:
        self.wrapped(outline.in_full(outline.part(to_builtins(self.seat.view), path)))

    def editable(self, path: str) -> None:
        """The values at a path of the whole state, and the names of what lies deeper."""
        if self.seat is self._table.gm:
            self.wrapped(outline.one_level(Spot(self._table.gm.editable, path).value))

    def menu(self, sections: Iterable[Section]) -> None:
        self.numbered = []
        self.write()
        for section in sections:
            self.write(section.heading, bold=True)
            self.wrapped((f"    {note}" for note in section.notes), dim=True)
            for entry in section.entries:
                self.numbered.append(entry.command)
                self.wrapped([f"{len(self.numbered):3}  {entry.text}"], dim=entry.refused)

    def ending(self) -> None:
        self.news()
        self.state_of_play()
        waiting = f", waiting for {listed(self.seat.waiting_for)}" if self.seat.busy else ""
        self.write(f"Outcome: {self._table.outcome or 'none yet'}{waiting}", bold=True)
