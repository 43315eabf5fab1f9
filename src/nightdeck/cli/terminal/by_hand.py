"""Play by hand: tell what has happened, offer what can be done, and read a line."""

import io
import re
import sys
from contextlib import suppress

import click

from nightdeck.cli.terminal import company, menus
from nightdeck.cli.terminal.console import Console
from nightdeck.cli.terminal.screen import Screen
from nightdeck.cli.terminal.words import command_in, pairs
from nightdeck.engine.state import GM
from nightdeck.errors import BadInput, Clash, Objection


def play_by_hand(console: Console) -> None:
    table, seat, screen = console.table, console.seat, console.screen
    _prepare_input()
    screen.opening()
    screen.write("Type a number, or 'help' for the commands.", bold=True)
    shown: tuple[int, list[menus.Section]] | None = None
    last_movers: list[str] | None = None
    while not console.finished:
        if seat.id != GM:
            before = seat.stamp
            company.play_until_needed(table, seat, console.bots)
            if seat.stamp != before:
                last_movers = None
            if table.outcome and not seat.busy:
                break
        screen.news()
        sections = menus.next_moves(seat)
        if shown != (seat.stamp, sections):
            shown, movers = (seat.stamp, sections), [section.heading for section in sections]
            # Once a turn is enough for the state of play, since the feed tells each change.
            if not seat.busy and movers != last_movers:
                last_movers = movers
                screen.state_of_play()
            _offer(console, sections)
        _take_line(console)
    screen.ending()


def _offer(console: Console, sections: list[menus.Section]) -> None:
    seat, screen, outcome = console.seat, console.screen, console.table.outcome
    if outcome and not seat.busy:
        screen.menu([])
        screen.write(f"Outcome: {outcome}. Type 'quit', 'undo', or 'actions' to play on.")
        return
    screen.menu(sections)
    if seat.id != GM and not any(prompt.seat == seat.id for prompt in seat.prompts):
        screen.write("Type 'wait' if somebody else should move first.", dim=True)


def _take_line(console: Console) -> None:
    screen = console.screen
    try:
        if line := command_in(_read(screen)):
            console.run(_spelled_out(line, screen))
    except (EOFError, KeyboardInterrupt):
        screen.write()
        console.finished = True
    except BadInput as error:
        screen.write(f"Refused: {error}", fg="red")
        screen.skip_news()  # The feed has the same refusal.
        if isinstance(error, Clash):
            screen.write("For yes, type the line again with 'force' before it.")
        elif isinstance(error, Objection) and console.seat.id == GM:
            screen.write("Type 'allow' to do it anyway.")


def _spelled_out(line: str, screen: Screen) -> str:
    """The command behind a number. Showing it teaches the words that a script uses."""
    numbered = re.fullmatch(r"([0-9]{1,6})(?![\w-])(.*)", line)
    if numbered is None:
        return line
    if pairs(numbered[2])[0]:
        raise BadInput(f"only KEY=VALUE can follow a number; for real dice, type: rolls {line}")
    if not 1 <= int(numbered[1]) <= len(screen.numbered):
        raise BadInput(f"there is no entry {numbered[1]}; 'actions' shows the list again")
    command = screen.numbered[int(numbered[1]) - 1] + numbered[2]
    screen.write(command, dim=True)
    return command


def _prepare_input() -> None:
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    if sys.stdin and sys.stdin.isatty():
        with suppress(ImportError):  # Windows has no such module, and edits lines by itself.
            import readline  # noqa: F401


def _read(screen: Screen) -> str:
    if sys.stdin is None:
        raise EOFError
    if sys.stdin.isatty() and not screen.err:
        return input("> ")
    click.echo("> ", nl=False, err=screen.err)
    line = input()
    if not sys.stdin.isatty():
        screen.write(line)
    return line
