"""What one seat does and sees beside the rules: whispers, handouts, portraits and notes."""

import re
from collections.abc import Collection
from itertools import islice
from typing import Any

from nightdeck.engine.events import EVERYONE, GM_ONLY, Event, Handed, Whisper, hears
from nightdeck.engine.log import Line as Told
from nightdeck.engine.nights import Nights
from nightdeck.engine.schema import at, conform
from nightdeck.engine.sharing import MOST_HANDOUTS, MOST_NOTES, MOST_TITLE, Handout, Sharing
from nightdeck.engine.state import GM, SCREEN, Line, Name
from nightdeck.engine.timeline import Timeline
from nightdeck.errors import BadInput, Impossible
from nightdeck.names import find

_MOST_UNREAD, _MOST_QUOTED, _RECENT_LINES = 3, 8, 500


class Extras:
    def __init__(self, seat: str, timeline: Timeline[Any]) -> None:
        self._seat = seat
        self._timeline = timeline
        self.nights = Nights(seat, timeline)

    @property
    def _sharing(self) -> Sharing:
        return self._timeline.save.sharing

    @property
    def players(self) -> dict[str, str]:
        """Their seats, each with the name of its character. Whoever can join knows them."""
        return self._timeline.game.seats(self._timeline.state)

    def _as_gm(self) -> Sharing:
        return self._sharing.opened_by(self._seat)

    # Whispers

    @property
    def others(self) -> dict[str, str]:
        """The seats that this one can whisper to, with their names."""
        everybody = {GM: "the GM"} | self.players
        if self._seat not in everybody:
            return {}
        return {seat: name for seat, name in everybody.items() if seat != self._seat}

    def whisper(self, to: str, text: str) -> None:
        """Write a line in two seats' feeds. The GM reads it, as all else."""
        to = find("seat", to, self.others)
        with at("A whisper"):
            text = conform(text, Line)
        if not text:
            return
        told = f"{self.players.get(self._seat, 'The GM')} whispers to {self.others[to]}: {text}"
        audience = tuple(seat for seat in (self._seat, to) if seat != GM)
        event = Event(told, audience, mark=Whisper(self._seat, to))
        self._timeline.log.add(event)
        unread = self._sharing.unread
        unread[to] = [*unread.get(to, ()), event][-_MOST_UNREAD:]
        unread[self._seat] = [e for e in self.unread if e.mark != Whisper(to, self._seat)]

    def conversation(self, other: str) -> list[Told]:
        """The recent whispers between this seat and another, newest first."""
        marks = Whisper(self._seat, other), Whisper(other, self._seat)
        recent = islice(self._timeline.log.newest_first(self._seat), _RECENT_LINES)
        return [line for line in recent if line.mark in marks][:_MOST_QUOTED]

    @property
    def unread(self) -> list[Event]:
        return self._sharing.unread.get(self._seat, [])

    def mark_read(self) -> None:
        self._sharing.unread.pop(self._seat, None)

    # Handouts

    @property
    def handouts(self) -> dict[str, str]:
        """The titles of those that this seat may see, by picture, the newest first."""
        handouts = reversed(self._sharing.handouts.items())
        return {id: each.title for id, each in handouts if hears(self._seat, each.audience)}

    @property
    def showing(self) -> str:
        """The handout that is up on this seat's screen, if any."""
        picture = self._sharing.showing.get(self._seat, "")
        return picture if picture and picture in self.handouts else ""

    def put_away(self, picture: str) -> None:
        if self.showing == picture:
            self._sharing.showing.pop(self._seat, None)

    def check_room_for_handout(self) -> None:
        if len(self._as_gm().handouts) >= MOST_HANDOUTS:
            raise Impossible(f"A campaign holds {MOST_HANDOUTS} handouts. Delete one first.")

    def add_handout(self, picture: str, file_name: str) -> None:
        """Nobody sees it until it is shown."""
        title = " ".join(re.findall(r"[^\W_]+", file_name))[:MOST_TITLE].strip()
        self._as_gm().handouts[picture] = Handout(title or "Handout")

    def rename(self, picture: str, title: str) -> None:
        handout = self._handout(picture)
        with at("The title"):
            handout.title = conform(title, Name)

    def show(self, picture: str, to: Collection[str]) -> None:
        """Put a handout up on some seats' screens, or EVERYONE's. They keep it afterwards."""
        handout, everybody = self._handout(picture), [*self.players, SCREEN]
        if not to:
            raise BadInput("Choose who is to see it.")
        seats = everybody if tuple(to) == EVERYONE else [find("seat", s, everybody) for s in to]
        # All the players can see the shared screen.
        told = EVERYONE if SCREEN in seats else tuple(dict.fromkeys(seats))
        holders = tuple(dict.fromkeys((*handout.audience, *told)))
        handout.audience = EVERYONE if EVERYONE in (told, handout.audience) else holders
        self._sharing.showing |= dict.fromkeys(seats, picture)
        mark = Handed(picture, handout.title)
        self._timeline.log.add(Event(f"Handout: {handout.title}", told, mark=mark))

    def take_back(self, picture: str) -> None:
        self._handout(picture).audience = GM_ONLY
        showing = self._sharing.showing
        self._sharing.showing = {seat: id for seat, id in showing.items() if id != picture}

    def delete_handout(self, picture: str) -> None:
        self.take_back(picture)
        del self._sharing.handouts[picture]

    def _handout(self, picture: str) -> Handout:
        if handout := self._as_gm().handouts.get(picture):
            return handout
        raise Impossible("That handout has been deleted.")

    # Portraits

    @property
    def _portraits(self) -> dict[str, str]:
        """By each piece's present id."""
        present = {first: id for id, first in self._timeline.state.first_ids.items()}
        return {present.get(id, id): picture for id, picture in self._sharing.portraits.items()}

    def portraits(self, view: Any) -> dict[str, str]:
        """The pictures of the pieces that this seat's view shows, by the ids of their cards."""
        portraits, shown = self._portraits, self._timeline.game.shown
        if self._seat == GM or not portraits:
            return portraits
        pieces = shown(view) if shown else {seat: seat for seat in self.players}
        return {card: portraits[id] for card, id in pieces.items() if id in portraits}

    @property
    def sitters(self) -> dict[str, str]:
        """The pieces whose portraits this seat may set, with their names."""
        pieces = self._timeline.game.pieces(self._timeline.state).values()
        own = {piece.id: piece.name for piece in pieces if self._seat in (GM, piece.seat)}
        gone = self._portraits.keys() - own if self._seat == GM else ()
        return own | dict.fromkeys(sorted(gone), "Somebody from an earlier scene")

    def sitter(self, piece: str) -> str:
        """Refuses any other piece in the same words, whether or not it exists."""
        if piece not in self.sitters:
            raise Impossible("That is not a character of yours.")
        return piece

    def set_portrait(self, piece: str, picture: str) -> None:
        self._sharing.portraits[self._timeline.state.first_id(self.sitter(piece))] = picture

    def remove_portrait(self, piece: str) -> None:
        self._sharing.portraits.pop(self._timeline.state.first_id(self.sitter(piece)), None)

    # The GM's own

    @property
    def everything(self) -> Sharing:
        """For the GM to read: the notes, and who has been shown what."""
        return self._as_gm()

    @property
    def every_portrait(self) -> dict[str, str]:
        """For the GM to read, by the pieces' ids."""
        self._as_gm()
        return self._portraits

    def keep_notes(self, text: str) -> None:
        sharing = self._as_gm()
        if len(text) > MOST_NOTES:
            raise BadInput(f"Notes hold {MOST_NOTES:,} characters, and these are {len(text):,}.")
        sharing.notes = text

    def clear_screen(self) -> None:
        self._as_gm().showing.pop(SCREEN, None)

    @property
    def inviting(self) -> bool:
        return self._sharing.inviting

    def invite(self, shown: bool) -> None:
        self._as_gm().inviting = shown
