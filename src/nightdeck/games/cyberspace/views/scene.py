"""What each seat may know of a run. The players' view is built from their knowledge alone."""

from collections.abc import Iterable

from msgspec import Struct

from nightdeck.engine.lazy import Lazy, part
from nightdeck.engine.maps import Sheet
from nightdeck.engine.prompts import Offer
from nightdeck.engine.state import GM
from nightdeck.engine.sums import Sum, Term
from nightdeck.games.cyberspace import ending, loose, sheet
from nightdeck.games.cyberspace.actions.command import Command
from nightdeck.games.cyberspace.catalog import LOADS
from nightdeck.games.cyberspace.checks import USUAL_TARGET
from nightdeck.games.cyberspace.figures import Figure
from nightdeck.games.cyberspace.knowledge import Belief, Facts
from nightdeck.games.cyberspace.network import orders
from nightdeck.games.cyberspace.network.plan import Data, Node, node_subject
from nightdeck.games.cyberspace.state import Run
from nightdeck.games.cyberspace.views import defences
from nightdeck.games.cyberspace.views.cards import Card, card_of, side_of
from nightdeck.games.cyberspace.views.character import CharacterView, character_view
from nightdeck.games.cyberspace.views.console import Console
from nightdeck.games.cyberspace.views.drawing import sheet_of
from nightdeck.games.cyberspace.views.likeliest import ACTIONS, Likeliest
from nightdeck.games.cyberspace.views.nodes import LinkView, NodeView, link_views
from nightdeck.games.cyberspace.wording import mid_sentence, network_system, what_network_is


class Turn(Struct):
    card: str
    who: str
    name: str
    side: str
    past: bool
    current: bool
    secret: bool


class Job(Struct):
    """A part of the goal that has been found."""

    verb: str
    node: str
    data: str
    done: bool

    @property
    def action(self) -> str:
        return ACTIONS.get(self.verb, "")


class Pending(Struct):
    what: str
    node: str
    text: str
    due: int
    path: str


class View(Lazy):
    title: str
    briefing: str
    notes: str
    goal: str
    outcome: str
    round: int
    rounds_allowed: int
    load: str
    next_load: str
    gm_bennies: int
    usual_target = USUAL_TARGET

    def __init__(self, run: Run, seat: str) -> None:
        self._run, self._is_gm = run, seat == GM
        self._facts = Facts(run) if self._is_gm else Belief(run)
        self.title, self.briefing = run.title, run.briefing
        self.notes = run.notes if self._is_gm else ""
        self.goal = run.goal.summary
        self.outcome, self.round, self.rounds_allowed = run.outcome, run.round, run.goal.rounds
        self.load = LOADS[run.network.load].name
        self.next_load = LOADS[run.next_load].name if run.next_load else ""
        self.gm_bennies = run.bennies if self._is_gm else 0

    def _has_found(self, thing: Data | Node) -> bool:
        known = self._run.known
        if isinstance(thing, Data):
            return self._is_gm or thing.id in known.data
        return self._is_gm or (thing.id in known.nodes and known.nodes[thing.id].address)

    @part
    def _goal(self) -> list[tuple[str, Data | Node, bool]]:
        return ending.jobs(self._run)

    @part
    def checklist(self) -> dict[str, bool]:
        """A part of the goal names a thing, so the players get it on finding that."""
        found = ((verb, it, done) for verb, it, done in self._goal if done or self._has_found(it))
        named = {f"{verb} {mid_sentence(thing.name)}": done for verb, thing, done in found}
        return named | {f"Find what you came to {verb.lower()}": False for verb in self.unfound}

    @part
    def unfound(self) -> list[str]:
        """The verb of each part of the goal that has yet to be found."""
        return sorted({verb for verb, it, done in self._goal if not (done or self._has_found(it))})

    @part
    def jobs(self) -> list[Job]:
        found, nodes, handle = [], self._run.network.nodes, self._facts.handle
        for verb, thing, done in self._goal:
            if self._has_found(thing):
                node, data = (
                    (nodes[thing.node], handle(thing)) if isinstance(thing, Data) else (thing, "")
                )
                found.append(Job(verb, handle(node), data, done))
        return found

    @part
    def ending(self) -> list[str]:
        return self._run.goal.last_words(self.outcome, self._run.report)

    @part
    def network(self) -> str:
        """Its die and its kind, as far as they are known."""
        if self._is_gm:
            return what_network_is(self._run)
        return network_system(self._run) if self._run.known.network_die else ""

    @part
    def acting(self) -> str:
        """The handle of whoever's card is up or, for one that the seat cannot see, the GM's."""
        slot = self._run.slot
        figure = self._run.figure(slot.who) if slot else None
        if figure and self._facts.sees(figure):
            return self._facts.handle(figure)
        return GM if slot else ""

    @part
    def order(self) -> list[Turn]:
        """The network's own cards would give its die away."""
        run, facts, turns = self._run, self._facts, []
        for n, slot in enumerate(run.order):
            place = n < run.played or slot.over, n == run.played
            if (figure := run.figure(slot.who)) and facts.sees(figure):
                who = facts.handle(figure), facts.name(figure), side_of(figure)
                turns.append(Turn(slot.card, *who, *place, not Belief(run).sees(figure)))
            elif self._is_gm and slot.who == run.network.id:
                turns.append(
                    Turn(slot.card, slot.who, run.network.name, "opposition", *place, True)
                )
        return turns

    @part
    def alert(self) -> defences.AlertView:
        return defences.alert_view(self._run, is_gm=self._is_gm)

    @part
    def capacity(self) -> list[defences.Source]:
        return defences.sources(self._run) if self._is_gm else []

    @part
    def designs(self) -> list[defences.DesignView]:
        return defences.design_views(self._run) if self._is_gm else []

    @part
    def cards(self) -> dict[str, Card]:
        facts = self._facts
        figures: list[Figure] = [*self._run.characters(), *facts.ice()]
        return {facts.handle(each): card_of(facts, each) for each in figures if facts.sees(each)}

    @part
    def cast(self) -> list[Card]:
        """Without the ICE that has been destroyed."""
        return [card for card in self.cards.values() if not (card.out and card.kind == "ice")]

    @part
    def consoles(self) -> dict[str, Console]:
        personas = self._run.personas.values() if self._is_gm else self._run.party()
        return {persona.id: Console(self._facts, persona) for persona in personas}

    @part
    def characters(self) -> dict[str, CharacterView]:
        shown = (who for who in self._run.characters() if self._is_gm or who.player)
        return {who.id: character_view(who, is_gm=self._is_gm) for who in shown}

    def id_of(self, handle: str) -> str:
        """The piece behind a card, which is how its portrait is found."""
        return self._facts.id_of(handle)

    def numbers(self, id: str) -> dict[str, Sum]:
        """Parry and Toughness with their sums, for one of the seat's own side."""
        run, figure = self._run, self._run.figure(id)
        if figure is None or not (self._is_gm or figure.player):
            return {}
        return {"parry": sheet.parry(run, figure), "toughness": sheet.toughness(run, figure)}

    def offered(self, who: str, skill: str) -> dict[str, Term]:
        """What a loose check may take from the reminders on a sheet."""
        figure = self._run.figure(who) if who in self.skills else None
        found = loose.rollable(self._run, figure).get(skill) if figure else None
        return sheet.offered_at(figure, found[1]) if figure and found else {}

    @part
    def skills(self) -> dict[str, dict[str, str]]:
        """What each of the seat's side can make a loose check with, as names by id."""
        run = self._run
        figures: list[Figure] = [*run.characters(), *run.running()]
        return {
            figure.id: {
                id: f"{name} {sheet.rating(run, figure, trait)}"
                for id, (name, trait) in loose.rollable(run, figure).items()
            }
            for figure in figures
            if self._is_gm or figure.player
        }

    @part
    def group(self) -> list[str]:
        return list(self._run.group.members) if self._run.group else []

    @part
    def nodes(self) -> dict[str, NodeView]:
        """By handle."""
        views = (NodeView(self._facts, id) for id in self._facts.node_ids())
        return {node.id: node for node in views}

    @part
    def links(self) -> dict[str, LinkView]:
        """By subject."""
        return link_views(self._facts)

    @part
    def sheet(self) -> Sheet:
        return sheet_of(self._facts, self.cards.values())

    @part
    def pending(self) -> list[Pending]:
        run, facts = self._run, self._facts
        return [
            Pending(
                order.what,
                facts.node_handle(order.node),
                orders.described(run, order, facts.name),
                order.due,
                f"orders.{n}" if self._is_gm else "",
            )
            for n, order in enumerate(run.orders)
            if self._is_gm or orders.is_known(run, order)
        ]

    def likeliest(self, who: str) -> Likeliest:
        return Likeliest(self._run, self._run.personas[who])

    def illegal(self, offers: Iterable[Offer[Run]]) -> list[Offer[Run]]:
        """The commands among them that the account is known to lack the rights for."""
        run = self._run
        return [
            o for o in offers if isinstance(o.action, Command) and o.action.illegal_without(run)
        ]

    def subjects(self, tapped: str) -> list[str]:
        """What the GM taps goes by its id, and a player's actions on it by their handle for it."""
        known, (kind, _, id) = self._run.known, tapped.rpartition("/")
        if self._is_gm and kind == "node" and id in known.nodes:
            return [tapped, node_subject(known.nodes[id].handle)]
        if self._is_gm and tapped in known.ice:
            return [tapped, known.ice[tapped].handle]
        return [tapped]
