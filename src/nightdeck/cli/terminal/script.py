"""Play from a file of commands. The first bad line stops it."""

from pathlib import Path

from nightdeck.cli.terminal.console import Console
from nightdeck.cli.terminal.words import command_in
from nightdeck.content.text import decode, read_bytes
from nightdeck.errors import BadInput, Clash, Objection


def play_script(console: Console, path: Path) -> None:
    lines = decode(str(path), read_bytes(path)).split("\n")
    for number, line in enumerate(lines, 1):
        try:
            if command := command_in(line):
                console.run(command)
        except BadInput as error:
            waivable = isinstance(error, Objection | Clash)
            hint = " To do it anyway, begin the line with 'force'." if waivable else ""
            if not console.screen.err:
                console.screen.news()
            raise BadInput(f"{path}, line {number}: {error}{hint}") from None
        if console.finished:
            return
