"""Getting into the network and out of it."""

from collections.abc import Iterable, Iterator
from typing import Any, ClassVar, Self

from nightdeck.engine.actions import Action
from nightdeck.engine.checks import Check
from nightdeck.engine.sums import Term
from nightdeck.games.cyberspace import dealing, movement, sheet
from nightdeck.games.cyberspace.actions.base import PersonaAction
from nightdeck.games.cyberspace.catalog import MODES
from nightdeck.games.cyberspace.checks import Result
from nightdeck.games.cyberspace.combat.ejection import disconnect
from nightdeck.games.cyberspace.knowledge import Facts, outlook, unfound_links
from nightdeck.games.cyberspace.learning import learn, learn_link, learn_links
from nightdeck.games.cyberspace.modifiers import attempt_of
from nightdeck.games.cyberspace.network.plan import Node, node_subject
from nightdeck.games.cyberspace.personas import Persona, Session
from nightdeck.games.cyberspace.rolls import make
from nightdeck.games.cyberspace.security.fallout import attempt
from nightdeck.games.cyberspace.state import Run
from nightdeck.games.cyberspace.telling import say
from nightdeck.games.cyberspace.trials import Trial, opponent
from nightdeck.names import counted

JOINING = 2
TAP = Trial(sheet.OWN + "repair", "Tap the device")


class JackIn(Action[Run]):
    """Plug into an a-Node, or tap a device. It takes no card."""

    node: str

    @classmethod
    def options(cls, state: Run, who: str) -> Iterable[Self]:
        persona = state.personas.get(who)
        if persona is None or persona.at:
            return ()
        facts = outlook(state, persona)
        nodes = (state.network.nodes[id] for id in facts.node_ids())
        return [cls(who, facts.handle(n)) for n in nodes if n.is_way_in]

    def _node(self, run: Run) -> Node:
        return run.network.nodes[outlook(run, run.personas[self.who]).id_of(self.node)]

    def subject(self) -> str:
        return node_subject(self.node)

    def label(self, state: Run) -> str:
        node = self._node(state)
        name = outlook(state, state.personas[self.who]).name(node)
        return f"Jack in at {name}" if node.type == "a" else f"Tap {name} and jack in"

    def cost(self, state: Run) -> str:
        return sheet.access(state, self._node(state)).name

    def objections(self, state: Run) -> Iterator[str]:
        persona = state.personas[self.who]
        if persona.down or persona.body.down:
            yield f"{persona.name} has too many wounds to go in again on this run."
        if persona.caught:
            yield f"{persona.name} has been caught."
        if not self._node(state).active:
            yield "That node is switched off."

    def preview(self, state: Run, seat: str) -> Check[Any] | None:
        is_tap = self._node(state).type != "a"
        return attempt_of(state, state.personas[self.who], TAP) if is_tap else None

    async def perform(self, state: Run) -> None:
        persona, node = state.personas[self.who], self._node(state)
        session = Session(entry=node.id)
        if node.type != "a":
            if not (result := await make(state, persona, TAP)).success:
                return
            session.clean_tap = result.raises > 0
        persona.at, persona.session, persona.has_run = node.id, session, True
        if persona.player:
            learn(state, node, "visited", "type", "features")
            learn_links(state, node)
        say(state, lambda name: f"{persona.name} jacks in at {name(node)}.", persona)
        await dealing.deal_in(state, persona)


def _doorkeeper(facts: Facts, persona: Persona) -> Node:
    """The s-Node that a login is passed to (ruling login). The players can only guess at it."""
    here = facts.node(persona.at)
    if here.controller:
        return facts.node(here.controller)
    guesses = [] if facts.knows_controller(here.id) else facts.next_door(here.id)
    return facts.node(guesses[0]) if guesses else here


async def _admit(run: Run, persona: Persona, *, raised: bool) -> None:
    """It is passed one link toward the s-Node, so that nothing in between is skipped."""
    entry, server = run.node_of(persona), _doorkeeper(Facts(run), persona)
    persona.session.account = True
    say(run, lambda _: f"{persona.name} has a User account.", persona)
    routes = run.network.routes(entry.id, unfound_links(run, persona))
    way = run.network.path(entry.id, server.id, routes if server.id in routes else None)
    for link, node in way[:1]:
        if persona.player:
            learn_link(run, link, entry.id)
        if movement.wall_against(run, persona, node.id):
            say(run, lambda name: f"A Barrier keeps {persona.name} in {name(entry)}.", persona)
        else:
            await movement.arrive(run, [persona], node)
    if persona.player:
        learn(run, entry, "controller")
        learn(run, server, *(("type", "die") if raised else ()))
    if persona.player and raised:
        links = ""
        if persona.at == server.id:
            learn_links(run, server)
            links = f": {counted(len(outlook(run, persona).links_at(server.id)), 'link')}"
        say(run, lambda name: f"The raise shows that {name(server)} is a d{server.die}{links}.")


def _at_the_door(facts: Facts, persona: Persona, title: str, bonus: Term, retry: str) -> Trial:
    """A roll for a User account, alone or through a Group."""
    access = sheet.access(facts.run, facts.node(persona.at))
    return Trial(
        "lockpicking",
        title,
        [bonus, (access.name, access.login)],
        node=_doorkeeper(facts, persona),
        retry=retry,
        alarm="a failed secure login" if access.secure else "",
        quiet=True,
    )


class _WayIn(PersonaAction):
    async def do(self, run: Run, persona: Persona) -> None:
        if persona.session.account or _doorkeeper(Facts(run), persona).active:
            await super().do(run, persona)
        else:
            say(run, lambda _: f"Nothing answers {persona.name}: the s-Node is off.", persona)


class LogIn(_WayIn):
    mode: str

    account: ClassVar[bool | None] = False

    @classmethod
    def aims(cls, facts: Facts, persona: Persona) -> Iterable[Self]:
        return [cls(persona.id, mode) for mode in MODES]

    def label(self, state: Run) -> str:
        return f"Log in by {MODES[self.mode].name}"

    def trial(self, facts: Facts, persona: Persona) -> Trial:
        borrowed = self.mode == "impersonating" and "login" not in persona.session.failures
        trial = _at_the_door(facts, persona, "Log in", ("Impersonating", int(borrowed)), "login")
        trial.foe, trial.routine = opponent(facts, _doorkeeper(facts, persona)), "user"
        trial.notes = (MODES[self.mode].summary,) if self.mode != "hacking" else ()
        return trial

    async def succeed(self, run: Run, persona: Persona, result: Result) -> None:
        persona.session.mode = self.mode
        await _admit(run, persona, raised=result.raises > 0)


class JoinGroup(_WayIn):
    account: ClassVar[bool | None] = None

    @classmethod
    def aims(cls, facts: Facts, persona: Persona) -> Iterable[Self]:
        group = facts.run.group
        can_join = group and persona.player and persona.id not in group.members
        return [cls(persona.id)] if can_join else ()

    def label(self, state: Run) -> str:
        return "Join the Group account"

    def hindrances(self, facts: Facts, persona: Persona) -> Iterator[str]:
        group = facts.run.group
        assert group
        if sum(id != group.leader for id in group.members) >= group.room:
            yield "The Group is full. A better hacking die or a Linkages Edge would hold more."

    def trial(self, facts: Facts, persona: Persona) -> Trial:
        title, here = "Join the Group", facts.node(persona.at)
        bonus = "Group account", JOINING * ("join" not in persona.session.failures)
        if persona.session.account:
            trial = Trial("lockpicking", title, [bonus], node=here, retry="join", quiet=True)
        else:
            trial = _at_the_door(facts, persona, title, bonus, "join")
        if trial.node and facts.run.reads("login", "joiners-too"):
            trial.foe = opponent(facts, trial.node)
        return trial

    async def succeed(self, run: Run, persona: Persona, result: Result) -> None:
        assert run.group
        run.group.members.append(persona.id)
        say(run, lambda _: f"{persona.name} joins the Group.")
        if not persona.session.account:
            await _admit(run, persona, raised=result.raises > 0 and result.opposing is not None)


class ClearMark(PersonaAction):
    """One with the Matrix leaves a mark, unless this is the last thing done before leaving."""

    quiet: ClassVar[bool] = True

    @classmethod
    def aims(cls, facts: Facts, persona: Persona) -> Iterable[Self]:
        return [cls(persona.id)] if sheet.charm(persona) else ()

    def label(self, state: Run) -> str:
        return "Clear your mark, just before leaving"

    def hindrances(self, facts: Facts, persona: Persona) -> Iterator[str]:
        if persona.session.mark != "left":
            yield "There is only one try at that in a run."

    def trial(self, facts: Facts, persona: Persona) -> Trial:
        terms = [("Charisma", -abs(persona.charisma))]
        return Trial("stealth", "Clear the mark", terms, node=facts.node(persona.at))

    async def do(self, run: Run, persona: Persona) -> None:
        result = await attempt(run, persona, self.trial(Facts(run), persona))
        persona.session.mark = "cleared" if result.success else "stuck"


class JackOut(PersonaAction):
    account: ClassVar[bool | None] = None
    in_vr: ClassVar[bool | None] = None
    quiet: ClassVar[bool] = True

    def label(self, state: Run) -> str:
        return "Jack out"

    def objections(self, state: Run) -> Iterator[str]:
        """Paralysis takes a persona's cards, but only its advanced form holds the hand too."""
        persona = state.personas[self.who]
        if not persona.paralysed:
            yield from super().objections(state)
        elif persona.session.body_held:
            yield f"The Paralysis holds {persona.name}'s body. Somebody else can pull the plug."

    async def do(self, run: Run, persona: Persona) -> None:
        say(run, lambda _: f"{persona.name} jacks out.", persona)
        disconnect(run, persona)
