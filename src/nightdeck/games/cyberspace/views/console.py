"""All that a hacker knows of their own deck, account and card."""

from msgspec import Struct

from nightdeck.engine.lazy import Lazy, part
from nightdeck.engine.sums import Sum, Term
from nightdeck.games.cyberspace import barriers, sheet, slots, turns
from nightdeck.games.cyberspace.catalog import (
    ALL_EDGES,
    ATTRIBUTES,
    POWERS,
    SKILLS,
    WEAPONS,
    Power,
    Rights,
    Software,
)
from nightdeck.games.cyberspace.knowledge import Facts
from nightdeck.games.cyberspace.modifiers import condition, connection
from nightdeck.games.cyberspace.personas import Body, Persona, Virus


class ProgramView(Struct, kw_only=True):
    id: str
    subject: str
    name: str
    kind: str
    """Skill, weapon or power."""
    summary: str
    slots: int
    running: bool
    die: int | None
    """What a skill or a weapon rolls here and now."""
    rated: int | None
    """A skill's own die, before anything holds it down."""
    points: int
    modifier: int
    """From its age and its last refresh."""
    months: int
    bennies: int


class EdgeView(Struct):
    name: str
    detail: str
    slots: int
    running: bool


class Console(Lazy):
    player: bool
    deck: str
    hacking: int
    inside: bool
    has_run: bool
    node: str
    account: bool
    rights: Rights
    suspended: bool
    shaken: bool
    wounds: int
    bennies: int
    power_points: int
    most_points: int
    days_left: int

    def __init__(self, facts: Facts, persona: Persona) -> None:
        run, session = facts.run, persona.session
        self._facts, self._run, self._persona = facts, run, persona
        self.player, self.deck, self.hacking = persona.player, persona.deck, persona.hacking
        self.inside, self.has_run = bool(persona.at), persona.has_run
        self.node = facts.node_handle(persona.at) if persona.at else ""
        self.account, self.rights = session.account, persona.rights
        self.suspended, self.shaken, self.wounds = session.suspended, persona.shaken, persona.wounds
        self.bennies, self.power_points = persona.bennies, persona.power_points
        self.most_points = persona.most_points
        self.days_left = run.days_left(persona)

    @part
    def admin_of(self) -> list[str]:
        return [self._facts.node_handle(id) for id in self._persona.session.admin_of]

    @part
    def cut_off(self) -> list[str]:
        """The nodes that a Barrier is known to keep its commands from."""
        if not self.inside:
            return []
        return sorted(map(self._facts.node_handle, barriers.cut_off(self._facts, self._persona)))

    @part
    def moves(self) -> int:
        """Left on the card that is up, if it is this persona's."""
        slot = self._run.slot_of(self._persona.id)
        return turns.moves_left(self._run, self._persona, slot) if slot else 0

    @part
    def can_act(self) -> bool:
        slot = self._run.slot_of(self._persona.id)
        return bool(slot and turns.can_act(self._run, self._persona, slot))

    @part
    def worst_retry(self) -> int:
        return max(self._persona.session.failures.values(), default=0)

    @part
    def support(self) -> dict[str, int]:
        return dict(self._persona.session.support)

    @part
    def connection(self) -> list[Term]:
        """The penalties of the way back to the deck."""
        terms = connection(self._run, self._persona) if self.inside else []
        return [term for term in terms if term[1]]

    @part
    def traits(self) -> dict[str, int]:
        return {trait: sheet.attribute(self._run, self._persona, trait) for trait in ATTRIBUTES}

    @part
    def room(self) -> Sum:
        return slots.capacity(self._persona)

    @part
    def slots_used(self) -> int:
        return sum(size for _, size in slots.taken(self._run, self._persona))

    @part
    def companions(self) -> int:
        return sheet.companions(self._persona)

    @part
    def programs(self) -> list[ProgramView]:
        return [self._program(id) for id in self._persona.programs]

    @part
    def loadable(self) -> dict[str, dict[str, Software]]:
        """What the deck could run, by kind and id."""
        own = self._run.own
        powers = {id: power for id, power in (POWERS | own.power).items() if power.aim != "none"}
        return {"skill": {**SKILLS, **own.skill}, "weapon": {**WEAPONS}, "power": {**powers}}

    @part
    def edges(self) -> list[EdgeView]:
        persona = self._persona
        chosen = {"hacker": persona.hacker_skill, "improved-hacker": persona.improved_skill}
        return [
            EdgeView(
                ALL_EDGES[id].name + (f" ({chosen[id].title()})" if id in chosen else ""),
                ALL_EDGES[id].summary,
                ALL_EDGES[id].slots,
                persona.has(id),
            )
            for id, ranks in persona.edges.items()
            if ranks
        ]

    @part
    def viruses(self) -> list[Virus]:
        return list(self._persona.viruses.values())

    @part
    def body(self) -> Body:
        return self._persona.body

    @part
    def valid_account(self) -> Rights | None:
        return self._persona.valid_account

    def _program(self, id: str) -> ProgramView:
        run, persona = self._run, self._persona
        entry, program = run.software(id), persona.programs[id]
        kind = "power" if isinstance(entry, Power) else "weapon" if id in WEAPONS else "skill"
        die = sheet.die(run, persona, id) if kind == "skill" else None
        if (weapon := sheet.weapon(run, persona)) and weapon[0] == id:
            die = weapon[1]
        greater = isinstance(entry, Power) and slots.is_greater(entry, program)
        return ProgramView(
            id=id,
            subject=f"program/{persona.id}/{id}",
            name=entry.name
            + " (greater)" * greater
            + (f" ({program.element})" if program.element else ""),
            kind=kind,
            summary=entry.summary,
            slots=slots.size_of(entry, program),
            running=persona.runs(id),
            die=die,
            rated=program.die if kind == "skill" else None,
            points=slots.points_of(entry, program) if isinstance(entry, Power) else 0,
            modifier=condition(persona, program),
            months=program.months,
            bennies=program.bennies,
        )
