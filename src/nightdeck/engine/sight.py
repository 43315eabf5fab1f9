"""All that one seat may know. Nothing here changes the table."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from itertools import islice
from typing import Any, Generic

import msgspec

from nightdeck.engine.actions import LooseCheck
from nightdeck.engine.catalog import own_entries
from nightdeck.engine.checks import Check
from nightdeck.engine.events import SceneEnds, hears
from nightdeck.engine.log import Line
from nightdeck.engine.prompts import Offer, Preview, Prompt
from nightdeck.engine.requests import Ask, Option, Request, Roll
from nightdeck.engine.rulings import in_force
from nightdeck.engine.schema import conform
from nightdeck.engine.state import GM, THE_GM, Piece, S
from nightdeck.engine.tape import Answer, Appeal, Knobs
from nightdeck.engine.timeline import Timeline
from nightdeck.errors import BadInput, Impossible
from nightdeck.names import find


class Sight(Generic[S]):
    def __init__(self, id: str, timeline: Timeline[S]) -> None:
        self.id = id
        self._timeline = timeline
        self._game = timeline.game

    @property
    def view(self) -> Any:
        return self._game.view(self._timeline.state, self.id)

    @property
    def pieces(self) -> dict[str, Piece]:
        """The pieces that this seat acts for."""
        pieces = self._game.pieces(self._timeline.state)
        return {id: piece for id, piece in pieces.items() if piece.seat == self.id}

    @property
    def stamp(self) -> int:
        """Changes whenever this seat sees play move, so that a stale tap can be told."""
        return self._timeline.save.stamps.get(self.id, 0)

    def goes_stale(self, action: str) -> bool:
        kind = self._game.kinds.get(action)
        return kind is None or kind.goes_stale

    @property
    def readings(self) -> dict[str, str]:
        """The reading of each ruling that is in force."""
        return in_force(self._game.rulings, self._timeline.state.rulings)

    @property
    def house(self) -> Any:
        """The table's own figures for what the book leaves out, if its game has any."""
        return getattr(self._timeline.state, "house", None)

    @property
    def scene(self) -> SceneEnds:
        """The present scene, as a mark would give it if it ended now."""
        return SceneEnds(self._timeline.state.title, self._timeline.state.outcome)

    def told(self) -> Iterator[Line]:
        """What this seat has been told, newest first."""
        return self._timeline.log.newest_first(self.id)

    def feed(self, most: int | None = None) -> list[Line]:
        return list(islice(self.told(), most))

    def offers(self, who: str | None = None, named: Collection[str] = ()) -> Iterator[Offer[S]]:
        """Every action that a piece could try, allowed or not. By default, the seat's own."""
        who = self._piece(who).id
        # While an action is open the GM can only edit, and edits find their targets beneath it.
        state = self._timeline.settled() if who == GM else self._timeline.state
        kinds = self._game.kinds_for(who)
        for kind in [kinds[name] for name in kinds if name in named] if named else kinds.values():
            for action in kind.options(state, who):
                yield Offer(action, state, self.id)

    @property
    def actions(self) -> dict[str, list[Offer[S]]]:
        """What the rules allow this seat's own piece now, by name."""
        allowed: dict[str, list[Offer[S]]] = {}
        for offer in self.offers():
            if not offer.refusal and (offer.kind.is_edit or not self.busy):
                allowed.setdefault(offer.name, []).append(offer)
        return allowed

    @property
    def busy(self) -> bool:
        """An action is under way, as far as this seat knows."""
        set_aside = any(self.id in aside.known_to for aside in self._timeline.save.set_aside)
        return set_aside or self._timeline.knows_of_open(self.id)

    @property
    def waiting_for(self) -> list[str]:
        """The players who owe an answer or, if none does, the GM. Never which GM's piece."""
        if not self.busy:
            return []
        pending = self._timeline.pending if self._timeline.knows_of_open(self.id) else {}
        pieces = (request.piece for request in pending.values())
        return list(dict.fromkeys(p.name for p in pieces if p.seat != GM)) or ["the GM"]

    @property
    def prompts(self) -> list[Prompt]:
        return [self._prompt(*asked) for asked in self._asked()]

    @property
    def appeals(self) -> dict[str, Appeal]:
        now = self._game.moment(self._timeline.state)
        appeals = self._timeline.save.appeals.items()
        return {seat: a for seat, a in appeals if a.moment == now and self._speaks_for(seat)}

    @property
    def follow_ups(self) -> dict[str, str]:
        """What loose checks have earned and this seat may take, as a label for each piece."""
        now, pieces = self._game.moment(self._timeline.state), self.pieces
        return {
            who: earned.label
            for who, earned in self._timeline.save.follow_ups.items()
            if who in pieces and earned.moment == now and hears(self.id, earned.audience)
        }

    @property
    def can_retract(self) -> bool:
        step = self._timeline.save.open
        if step is None or step.by != self.id or step.tape or step.earlier:
            return False
        bound = any(isinstance(r, Roll) and r.binding for r in self._timeline.pending.values())
        return self._game.kinds[step.action].can_retract and not bound

    def preview(self, **arguments: object) -> Preview:
        """The dice and odds of a loose check."""
        return self._preview(self._loose(arguments, {}).check)

    def could_bear(self, **arguments: object) -> str:
        """What a loose check would leave out, and rolling it as an action would not."""
        offered = self._loose_check(arguments).as_action(self._timeline.state, self.id)
        return offered[1] if offered else ""

    def _preview(self, check: Check[Any]) -> Preview:
        return Preview.of(check, self._timeline.state, self.id, self._game.index.for_check(check))

    def _asked(self, id: str | None = None) -> Iterator[tuple[str, str, Request]]:
        """The id and the key of each request put to this seat, or of the one with that id."""
        for key, request in self._timeline.pending.items():
            ids = self._timeline.save.prompts[key]
            own = [ids[seat] for seat in ids if self._speaks_for(seat)]
            if own and id in (None, *own):
                yield own[0], key, request

    def _can_roll(self, request: Request) -> bool:
        return isinstance(request, Roll) and self._speaks_for(request.piece.seat)

    def _options(self, request: Request) -> list[Option]:
        return [option for who, option in request.choices if self._speaks_for(who.seat)]

    def _prompt(self, id: str, key: str, request: Request) -> Prompt:
        if isinstance(request, Ask):
            question, check = request.question, None
        else:
            question, check = request.check.title, self._preview(request.check)
        piece, options, can_roll = request.piece, self._options(request), self._can_roll(request)
        earlier = self._earlier(key, request) if self._speaks_for(piece.seat) else None
        return Prompt(
            id, piece.id, piece.name, piece.seat, question, options, check, can_roll, earlier
        )

    def _earlier(self, key: str, request: Request) -> Answer | None:
        step = self._timeline.save.open
        assert step
        if isinstance(request, Ask):
            answer = next((answer for answer in step.earlier if answer.key == key), None)
        else:
            seen = hears(self.id, request.audience)
            answer = self._timeline.kept_dice.get(step, key) if seen else None
        # A key is made of the rules' own names, which may be secret.
        return answer and msgspec.structs.replace(answer, key="")

    def _loose(self, arguments: Mapping[str, Any], knobs: Knobs) -> Roll[Any]:
        request = self._loose_check(arguments).request(self._timeline.state, self.id)
        return replace(request, check=request.check.adjusted(knobs)) if knobs else request

    def _loose_check(self, arguments: Mapping[str, Any]) -> LooseCheck[S]:
        who = self._piece(arguments.get("who") and str(arguments["who"])).id
        own = own_entries(self._timeline.state).tables
        return conform({**arguments, "who": who}, self._game.loose_check, own)

    def _piece(self, who: str | None) -> Piece:
        pieces = {GM: THE_GM} | self.pieces if self.id == GM else self.pieces
        try:
            return pieces[find("character", who or self.id, pieces)]
        except BadInput as error:
            raise Impossible(str(error)) from None

    def _speaks_for(self, seat: str) -> bool:
        return self.id in (GM, seat)
