"""What the actions on a card have in common."""

from collections.abc import Iterable, Iterator
from typing import Any, ClassVar, Literal, Self

from nightdeck.engine.actions import Action
from nightdeck.engine.checks import Check
from nightdeck.engine.state import GM
from nightdeck.games.cyberspace import turns
from nightdeck.games.cyberspace.checks import Result
from nightdeck.games.cyberspace.figures import Figure
from nightdeck.games.cyberspace.knowledge import Facts, outlook
from nightdeck.games.cyberspace.modifiers import attempt_of
from nightdeck.games.cyberspace.network.plan import Node, node_subject
from nightdeck.games.cyberspace.personas import Persona
from nightdeck.games.cyberspace.security.fallout import attempt, is_rolled
from nightdeck.games.cyberspace.state import Run
from nightdeck.games.cyberspace.trials import Trial

Takes = Literal["action", "move", "free"]


def figure(run: Run, id: str) -> Figure:
    found = run.figure(id)
    assert found
    return found


class CardAction(Action[Run]):
    """Something done on one's own card, by a persona, an ICE or a person."""

    takes: ClassVar[Takes] = "action"
    can_retract: ClassVar[bool] = False
    """Its roll shows what the node adds, and whether there is a roll at all."""

    def cost(self, state: Run) -> str:
        return self.takes

    def objections(self, state: Run) -> Iterator[str]:
        actor, slot = figure(state, self.who), state.slot_of(self.who)
        if slot is None:
            held = f" Play the held {actor.held} first." if actor.held else ""
            yield f"It is not {actor.name}'s card.{held}"
        elif self.takes == "move" and not turns.moves_left(state, actor, slot):
            whole = isinstance(actor, Persona) and actor.session.suspended
            yield "A suspended account's move takes a whole card." if whole else "No move is left."
        elif self.takes == "action" and not turns.has_action(state, actor, slot):
            yield "This card has no action left."
        elif self.takes == "action" and (actor.shaken or slot.dazed):
            unfit = "is Shaken" if actor.shaken else "has only just recovered"
            yield f"{actor.name} {unfit}. A Benny would allow an action."

    def spend(self, run: Run) -> None:
        if slot := run.slot_of(self.who):
            slot.moves += self.takes == "move"
            slot.acted |= self.takes == "action"


class PersonaAction(CardAction):
    """Subclasses give `aims`, `hindrances`, and a `trial` with what it does on success.

    A player's targets go by their handles.
    """

    account: ClassVar[bool | None] = True
    """Whether it is for a persona that has logged in, for one that has not, or for either."""
    in_vr: ClassVar[bool | None] = False
    quiet: ClassVar[bool] = False
    """It neither ends hiding nor makes a fresh mark."""

    @classmethod
    def options(cls, state: Run, who: str) -> Iterable[Self]:
        persona = state.personas.get(who)
        if not (persona and persona.at):
            return ()
        session = persona.session
        if cls.account not in (None, session.account) or cls.in_vr not in (None, session.in_vr):
            return ()
        return cls.aims(outlook(state, persona), persona)

    @classmethod
    def aims(cls, facts: Facts, persona: Persona) -> Iterable[Self]:
        return [cls(persona.id)]

    def believed(self, run: Run) -> Facts:
        return outlook(run, run.personas[self.who])

    def objections(self, state: Run) -> Iterator[str]:
        yield from super().objections(state)
        yield from self.hindrances(self.believed(state), state.personas[self.who])

    def hindrances(self, facts: Facts, persona: Persona) -> Iterator[str]:
        return iter(())

    def trial(self, facts: Facts, persona: Persona) -> Trial | None:
        return None

    def preview(self, state: Run, seat: str) -> Check[Any] | None:
        persona = state.personas[self.who]
        facts = Facts(state) if seat == GM else self.believed(state)
        trial = self.trial(facts, persona)
        if not (trial and is_rolled(persona, trial)):
            return None
        trial.within = facts.node(persona.at)
        if trial.trips:
            trial.notes += ("This raises an alert, whatever the roll.",)
        return attempt_of(state, persona, trial)

    async def perform(self, state: Run) -> None:
        persona = state.personas[self.who]
        self.spend(state)
        if not self.quiet:
            persona.hidden = False
            if persona.session.mark == "cleared":
                persona.session.mark = "stuck"
        await self.do(state, persona)

    async def do(self, run: Run, persona: Persona) -> None:
        trial = self.trial(Facts(run), persona)
        assert trial
        if (result := await attempt(run, persona, trial)).success:
            await self.succeed(run, persona, result)

    async def succeed(self, run: Run, persona: Persona, result: Result) -> None:
        raise NotImplementedError


class NodeAction(PersonaAction):
    """It is found by tapping a node: by default, the one that the persona is in."""

    node: str

    @classmethod
    def aims(cls, facts: Facts, persona: Persona) -> Iterable[Self]:
        return [cls(persona.id, facts.node_handle(id)) for id in cls.nodes(facts, persona)]

    @classmethod
    def nodes(cls, facts: Facts, persona: Persona) -> Iterable[str]:
        """The ids of those that it can be aimed at."""
        return [persona.at]

    def subject(self) -> str:
        return node_subject(self.node)

    def aimed_at(self, facts: Facts) -> Node:
        return facts.node(self.believed(facts.run).id_of(self.node))

    def named(self, run: Run) -> str:
        believed = self.believed(run)
        return believed.name(run.network.nodes[believed.id_of(self.node)])


class FigureAction(PersonaAction):
    target: str

    def subject(self) -> str:
        return self.target

    def aimed_at(self, run: Run) -> Figure:
        return figure(run, self.believed(run).id_of(self.target))

    def named(self, run: Run) -> str:
        return self.believed(run).name(self.aimed_at(run))
