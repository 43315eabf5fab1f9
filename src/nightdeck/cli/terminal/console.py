"""Carries out one typed line at a time."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import Any

from msgspec.structs import fields

from nightdeck.cli.terminal import company, menus
from nightdeck.cli.terminal.orders import Order, read_order
from nightdeck.cli.terminal.screen import Screen
from nightdeck.cli.terminal.words import first_word, leading, only_pairs, pairs, unquoted
from nightdeck.engine.prompts import Prompt
from nightdeck.engine.schema import conform
from nightdeck.engine.seat import Seat
from nightdeck.engine.state import GM
from nightdeck.engine.table import Table
from nightdeck.errors import BadInput, Impossible, Objection
from nightdeck.names import find, listed, unknown


@dataclass(frozen=True)
class Command:
    usage: str
    about: str
    run: Callable[["Console", Order], None]
    for_gm: bool


COMMANDS: dict[str, Command] = {}
_Run = Callable[["Console", Order], None]


def _command(usage: str, *, for_gm: bool = False) -> Callable[[_Run], _Run]:
    def register(run: _Run) -> _Run:
        COMMANDS[run.__name__.lstrip("_")] = Command(usage, run.__doc__ or "", run, for_gm)
        return run

    return register


class Console:
    """`seat` is whose authority the lines have. The GM's may speak for anyone."""

    def __init__(self, table: Table[Any], seat: Seat[Any], screen: Screen, bots: Random) -> None:
        self.table = table
        self.seat = seat
        self.screen = screen
        self.bots = bots
        self.finished = False
        self._refused: tuple[int, Order] | None = None

    def run(self, line: str) -> None:
        order = read_order(line, menus.actors(self.seat), [*COMMANDS, *self.table.game.kinds])
        command = COMMANDS.get(order.verb)
        if self.seat.id != GM and (order.forced or (command and command.for_gm)):
            raise Impossible(f"Only the GM can {'force' if order.forced else order.verb}.")
        if command is None:
            self._act(order)
        elif order.rest and command.usage.endswith(order.verb):
            raise BadInput(f"{order.verb} takes nothing more, not {order.rest[:60]!r}")
        else:
            command.run(self, order)

    def _seat_for(self, order: Order) -> Seat[Any]:
        """A player's character is held to the rules even when the GM types for it."""
        piece = self.seat.pieces.get(order.who or "")
        return self.table.seat(piece.seat) if piece and not order.forced else self.seat

    def _act(self, order: Order) -> None:
        kind = self.table.game.kinds[order.verb]
        order = Order(order.who or self._actor(order.verb), order.verb, order.rest, order.forced)
        arguments = only_pairs(order.rest, order.verb, [f.name for f in fields(kind)][1:])
        if kind.by_gm != (order.who == GM):
            whose = "the GM's" if kind.by_gm else "a character's"
            raise Impossible(f"{order.verb} is {whose} action.")
        if order.forced:
            self.table.gm.force(order.verb, order.who, arguments, drop_open=True)
            return
        try:
            self._seat_for(order).attempt(order.verb, order.who, arguments)
        except Objection:
            self._refused = self.seat.stamp, order
            raise

    def _actor(self, action: str) -> str:
        """Who is meant when a line names nobody: the only one who may take that action."""
        if self.seat.id != GM or self.table.game.kinds[action].by_gm:
            return self.seat.id
        able = [
            who
            for who in self.seat.pieces
            if any(offer.name == action and not offer.refusal for offer in self.seat.offers(who))
        ]
        if len(able) != 1:
            example = next(iter(able or self.seat.pieces))
            raise Impossible(f"Say who, as in '{example} {action}'.")
        return able[0]

    def _unasked(self, order: Order, to: str) -> Impossible:
        name = menus.actors(self.seat)[order.who] if order.who else ""
        complaint = f"{name} has nothing to {to}." if name else f"There is nothing to {to}."
        owed = [f"{prompt.who} {_answers_to(prompt)}" for prompt in self.seat.prompts]
        return Impossible(f"{complaint} The table awaits: {listed(owed)}." if owed else complaint)

    @_command("[WHO] rolls [RESULT | DIE=FACE,FACE ...]")
    def _rolls(self, order: Order) -> None:
        """Roll, or state real dice as a net result or as faces."""
        seat = self._seat_for(order)
        owed = [p for p in seat.prompts if p.can_roll and order.who in (None, p.who)]
        if not owed:
            raise self._unasked(order, "roll")
        net, stated = pairs(order.rest)
        if net and stated:
            raise BadInput("give a net result or the faces, not both")
        if order.rest and order.who is None and len(owed) > 1:
            raise Impossible(f"Say whose dice these are: {', '.join(p.who for p in owed)}.")
        faces = {
            die: [unquoted(f.strip()) for f in text.split(",")] for die, text in stated.items()
        }
        for prompt in owed[:1] if order.rest else owed:
            roller = seat if order.forced else self.table.seat(prompt.seat)
            roller.throw(prompt.id, net if order.rest and not faces else None, faces)

    @_command("[WHO] chooses OPTION [note=TEXT]")
    def _chooses(self, order: Order) -> None:
        """Answer a question."""
        seat = self._seat_for(order)
        asked = [p for p in seat.prompts if p.options and (p.check or order.who in (None, p.who))]
        if not asked:
            raise self._unasked(order, "choose")
        prompt = next((p for p in asked if p.who == order.who), asked[0])
        typed, extra = pairs(order.rest)
        choice = find("option", typed, [option.id for option in prompt.options])
        notes = {find("key", key, ["note"]): text for key, text in extra.items()}
        seat.chooses(choice, notes.get("note", ""), prompt=prompt.id)

    @_command("[WHO] check KEY=VALUE ... [rolls=RESULT]")
    def _check(self, order: Order) -> None:
        """Roll a loose check, which needs no turn."""
        arguments = self._check_arguments(order)
        self.seat.check(arguments.pop("rolls", None), **arguments)

    @_command("[WHO] full_check KEY=VALUE ...")
    def _full_check(self, order: Order) -> None:
        """Begin a loose check as an action, so that talents with a price can bear on it."""
        self.seat.check_as_action(**self._check_arguments(order))

    def _check_arguments(self, order: Order) -> dict[str, Any]:
        keys = [field.name for field in fields(self.table.game.loose_check)][1:]
        typed = only_pairs(order.rest, "check", keys)
        named = {key if key == "rolls" else find("key", key, keys): v for key, v in typed.items()}
        return named | {"who": order.who}

    @_command("[WHO] follow_up")
    def _follow_up(self, order: Order) -> None:
        """Take what a loose check has earned, such as symbols to spend."""
        who = order.who or next(iter(self.seat.follow_ups), None)
        self._seat_for(order).follow_up(who)

    @_command("[WHO] say TEXT")
    def _say(self, order: Order) -> None:
        """Write a line in everyone's feed."""
        self._seat_for(order).say(unquoted(order.rest))

    @_command("[WHO] retract")
    def _retract(self, order: Order) -> None:
        """Withdraw an action before answering anything in it."""
        seats = (self.table.seat(id) for id in (GM, *self.table.seats))
        able = (seat for seat in seats if seat.can_retract and self.seat.id in (GM, seat.id))
        next(able, self.seat).retract()

    @_command("wait")
    def _wait(self, order: Order) -> None:
        """Let a bot make the next move."""
        if not company.move_another(self.table, self.seat, self.bots):
            raise Impossible("Nobody else can move now.")

    @_command("look [NAME]")
    def _look(self, order: Order) -> None:
        """The state of play, or all that you know of one thing."""
        self.screen.news()
        if order.rest:
            self.screen.detail(order.rest)
        else:
            self.screen.state_of_play()

    @_command("actions [WHO] [ACTION]")
    def _actions(self, order: Order) -> None:
        """The numbered list again, or all that WHO could try, with the reasons for refusals."""
        seat = self.screen.seat
        if not (order.rest or order.who):
            self.screen.menu(menus.next_moves(seat))
            return
        actors, kinds = menus.actors(seat), self.table.game.kinds
        who, rest = leading(order.rest, actors)
        if who is None and rest and not leading(rest, kinds)[0]:
            raise BadInput(unknown("character or action", rest, [*actors, *kinds]))
        action = find("action", rest, kinds) if rest else None
        who = find("character", who or order.who or self._actor(action or ""), actors)
        self.screen.menu([menus.all_actions(seat, who, action)])

    @_command("undo [fresh | edit]", for_gm=True)
    def _undo(self, order: Order) -> None:
        """Take back the last action, keeping its dice unless fresh; or the last edit."""
        way = find("kind of undo", order.rest, ["fresh", "edit"]) if order.rest else ""
        if way == "edit":
            self.table.gm.undo_edit(drop_open=order.forced)
        else:
            self.table.gm.undo(fresh_dice=way == "fresh")

    @_command("redo", for_gm=True)
    def _redo(self, order: Order) -> None:
        """Do again what was last undone."""
        self.table.gm.redo()

    @_command("allow", for_gm=True)
    def _allow(self, order: Order) -> None:
        """Allow what the rules have just refused."""
        if self._refused is None or self._refused[0] != self.seat.stamp:
            raise Impossible("Nothing has just been refused.")
        refused = self._refused[1]
        self.table.gm.force(refused.verb, refused.who, pairs(refused.rest)[1])
        self._refused = None

    @_command("edit PATH VALUE", for_gm=True)
    def _edit(self, order: Order) -> None:
        """Set any value. A PATH alone shows what is there."""
        path, value = first_word(order.rest.replace("=", " ", "=" in first_word(order.rest)[0]))
        if value:
            value = unquoted(value.removeprefix("=").strip())
            self.table.gm.edit(path, value, drop_open=order.forced)
        else:
            self.screen.editable(path)

    @_command("[WHO] adjust KNOB=N ...", for_gm=True)
    def _adjust(self, order: Order) -> None:
        """Add to, or take from, a roll that is about to be made."""
        owed = (p for p in self.seat.prompts if p.can_roll and order.who in (None, p.who))
        prompt = next(owed, None)
        if prompt is None or prompt.check is None:
            raise self._unasked(order, "roll")
        self.table.gm.adjust(prompt.id, **_turns(order, prompt.check.knobs))

    @_command("[WHO] amend KNOB=N ...", for_gm=True)
    def _amend(self, order: Order) -> None:
        """The same for the last roll made. Unchanged dice keep their faces."""
        name = menus.actors(self.seat).get(order.who or "")
        rolls = [roll for roll in self.table.gm.past_rolls if name in (None, roll.name)]
        if not rolls:
            raise Impossible("There is no roll to amend. Correct an older one with 'edit'.")
        self.table.gm.amend(rolls[-1].key, **_turns(order, rolls[-1].knobs))

    @_command("help")
    def _help(self, order: Order) -> None:
        """This list."""
        rows = [
            ("NUMBER [KEY=VALUE ...]", "Take a numbered entry, filling in any [keys] it shows."),
            ("[WHO] ACTION [KEY=VALUE ...]", "Take an action by name."),
            *((c.usage, c.about) for c in COMMANDS.values() if self.seat.id == GM or not c.for_gm),
        ]
        if self.seat.id == GM:
            rows.insert(-2, ("force LINE", "Carry out a line whatever the rules say."))
        for usage, about in rows:
            self.screen.write(usage, bold=True)
            self.screen.wrapped([f"    {about}"])

    @_command("quit")
    def _quit(self, order: Order) -> None:
        """Stop. Nothing is saved."""
        self.finished = True


def _answers_to(prompt: Prompt) -> str:
    if prompt.can_roll:
        return "rolls"
    return f"chooses {' | '.join(option.id for option in prompt.options)}"


def _turns(order: Order, knobs: dict[str, str]) -> dict[str, int]:
    typed = only_pairs(order.rest, order.verb, knobs)
    if not typed:
        raise BadInput(f"say what to change: {', '.join(f'{knob}=N' for knob in knobs)}")
    turns = {find("adjustment", key, knobs): n.removeprefix("+") for key, n in typed.items()}
    return conform(turns, dict[str, int])
