"""What a page can ask for. Each command is one call on a seat; no rule lives here."""

from typing import Annotated, Any

from msgspec import Meta, Struct

from nightdeck.engine.master import GameMaster
from nightdeck.engine.seat import Seat
from nightdeck.engine.state import GM
from nightdeck.errors import Impossible

Stated = dict[str, list[str]]


class Command(Struct, tag_field="do", tag=True, forbid_unknown_fields=True, kw_only=True):
    key: Annotated[str, Meta(min_length=8, max_length=64)]
    """Made up by the page for each tap, so that sending it twice acts once."""
    stamp: int
    """The seat's stamp on the screen that was tapped."""

    def run(self, seat: Seat[Any]) -> None:
        raise NotImplementedError


def _current(seat: Seat[Any], command: Command) -> Seat[Any]:
    if command.stamp != seat.stamp:
        raise Impossible("The table has just moved on. Look again, and try once more.")
    return seat


def _as_gm(seat: Seat[Any]) -> GameMaster[Any]:
    if not isinstance(seat, GameMaster):
        raise Impossible("Only the GM can do that.")
    return seat


class Act(Command):
    action: str
    who: str = GM
    args: dict[str, Any] = {}
    force: bool = False
    drop_open: bool = False

    def run(self, seat: Seat[Any]) -> None:
        if seat.goes_stale(self.action):
            _current(seat, self)
        if self.force or self.drop_open:
            _as_gm(seat).force(self.action, self.who, self.args, drop_open=self.drop_open)
        else:
            seat.attempt(self.action, self.who, self.args)


class Retract(Command):
    def run(self, seat: Seat[Any]) -> None:
        _current(seat, self).retract()


class Choose(Command):
    prompt: str
    choice: str
    note: str = ""

    def run(self, seat: Seat[Any]) -> None:
        seat.chooses(self.choice, self.note, prompt=self.prompt)


class Roll(Command):
    prompt: str
    net: str | None = None
    faces: Stated = {}

    def run(self, seat: Seat[Any]) -> None:
        seat.throw(self.prompt, self.net, self.faces)


class RollMany(Command):
    prompts: list[str]

    def run(self, seat: Seat[Any]) -> None:
        for prompt in self.prompts:
            if any(prompt == waiting.id for waiting in seat.prompts):
                seat.rolls(prompt=prompt)


class Check(Command):
    args: dict[str, Any]
    net: str | None = None
    faces: Stated = {}

    def run(self, seat: Seat[Any]) -> None:
        seat.throw_loose(self.args, self.net, self.faces)


class CheckAsAction(Command):
    args: dict[str, Any]

    def run(self, seat: Seat[Any]) -> None:
        seat.check_as_action(**self.args)


class FollowUp(Command):
    who: str

    def run(self, seat: Seat[Any]) -> None:
        seat.follow_up(self.who)


class RollDice(Command):
    text: str
    visibility: str = "public"
    kind: str = "default"
    real_dice: str = ""

    def run(self, seat: Seat[Any]) -> None:
        seat.roll_dice(self.text, self.visibility, self.kind, self.real_dice)


class Say(Command):
    text: str

    def run(self, seat: Seat[Any]) -> None:
        seat.say(self.text)


class Whisper(Command):
    to: str
    text: str

    def run(self, seat: Seat[Any]) -> None:
        seat.extras.whisper(self.to, self.text)


class MarkRead(Command):
    def run(self, seat: Seat[Any]) -> None:
        seat.extras.mark_read()


class Show(Command):
    picture: str
    to: dict[str, bool] = {}
    """A tick for each seat, or one for "*"."""

    def run(self, seat: Seat[Any]) -> None:
        seat.extras.show(self.picture, [id for id, ticked in self.to.items() if ticked])


class PutAway(Command):
    picture: str

    def run(self, seat: Seat[Any]) -> None:
        seat.extras.put_away(self.picture)


class TakeBack(Command):
    picture: str

    def run(self, seat: Seat[Any]) -> None:
        seat.extras.take_back(self.picture)


class Rename(Command):
    picture: str
    title: str

    def run(self, seat: Seat[Any]) -> None:
        seat.extras.rename(self.picture, self.title)


class DeleteHandout(Command):
    picture: str

    def run(self, seat: Seat[Any]) -> None:
        seat.extras.delete_handout(self.picture)


class RemovePortrait(Command):
    piece: str

    def run(self, seat: Seat[Any]) -> None:
        seat.extras.remove_portrait(self.piece)


class ClearScreen(Command):
    def run(self, seat: Seat[Any]) -> None:
        seat.extras.clear_screen()


class Invite(Command):
    shown: bool

    def run(self, seat: Seat[Any]) -> None:
        seat.extras.invite(self.shown)


class BeginNight(Command):
    name: str

    def run(self, seat: Seat[Any]) -> None:
        seat.extras.nights.begin(self.name)


class MoveNight(Command):
    to: Annotated[str, Meta(pattern="^[0-9]{1,9}$")]

    def run(self, seat: Seat[Any]) -> None:
        seat.extras.nights.move(int(self.to))


class Adjust(Command):
    prompt: str
    knob: str
    by: int

    def run(self, seat: Seat[Any]) -> None:
        _as_gm(seat).adjust(self.prompt, **{self.knob: self.by})


class Amend(Command):
    roll: str
    knob: str
    by: int

    def run(self, seat: Seat[Any]) -> None:
        _as_gm(_current(seat, self)).amend(self.roll, **{self.knob: self.by})


class Retype(Command):
    net: str

    def run(self, seat: Seat[Any]) -> None:
        _as_gm(seat).retype(self.net)


class Undo(Command):
    fresh_dice: bool = False

    def run(self, seat: Seat[Any]) -> None:
        _as_gm(_current(seat, self)).undo(fresh_dice=self.fresh_dice)


class UndoEdit(Command):
    drop_open: bool = False

    def run(self, seat: Seat[Any]) -> None:
        _as_gm(_current(seat, self)).undo_edit(drop_open=self.drop_open)


class Redo(Command):
    def run(self, seat: Seat[Any]) -> None:
        _as_gm(_current(seat, self)).redo()


class Allow(Command):
    seat: str

    def run(self, seat: Seat[Any]) -> None:
        _as_gm(seat).allow(self.seat)


class Dismiss(Command):
    seat: str

    def run(self, seat: Seat[Any]) -> None:
        _as_gm(seat).dismiss(self.seat)


AnyCommand = (
    (Act | Retract | Choose | Roll | RollMany | Check | CheckAsAction | FollowUp | RollDice | Say)
    | (Whisper | MarkRead | RemovePortrait | ClearScreen | Invite | BeginNight | MoveNight)
    | (Show | PutAway | TakeBack | Rename | DeleteHandout)
    | (Adjust | Amend | Retype | Undo | UndoEdit | Redo | Allow | Dismiss)
)
