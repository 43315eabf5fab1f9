"""A player types in their own operator, or advances it. The GM is told of each change."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Annotated, Any, ClassVar, Self

from msgspec import Meta

from nightdeck.engine.edits import Edit
from nightdeck.engine.events import tell
from nightdeck.engine.schema import at
from nightdeck.engine.spots import Spot
from nightdeck.engine.state import GM
from nightdeck.games.cybersteel.book import Own
from nightdeck.games.cybersteel.combatants import Combatant
from nightdeck.games.cybersteel.scenes import crew_of
from nightdeck.games.cybersteel.state import Scene
from nightdeck.names import find, new_id, slug
from nightdeck.pages.inspector import Inspection, caption, inspect

SECTIONS = {
    "Who": ("name", "concept", "archetype", "level", "durability", "speed", "stability", "size"),
    "Attributes": ("attributes",),
    "Skills": ("skills", "ranks"),
    "Weapons and Talents": ("weapons", "talents", "spare_ammunition"),
    "Gear": ("gear", "traits"),
    "Ghosting and Steeljacking": ("link", "jack"),
    "Mythos": ("attunement",),
    "Notes": ("notes",),
}
_WRITABLE = [name for names in SECTIONS.values() for name in names]
_ONLY = "characters.sheet"


def closed_because(scene: Scene) -> str:
    when = scene.house.players_edit
    if when == "never":
        return "At this table only the GM writes on sheets."
    if scene.round:
        return "Sheets are closed during a fight."
    if when == "between-operations" and scene.operation.fought and not scene.outcome:
        return "Sheets are closed until the operation ends."
    return ""


def _alone(scene: Scene, operator: Combatant) -> Scene:
    """A table of one, with only those of the GM's entries that the crew knows of."""
    known = {*scene.own.skill, *scene.campaign.stocked.ids}
    for each in scene.operators():
        known.update(each.weapons, each.talents, each.gear, each.attunement.gear)
    own = Own()
    for kind, entries in scene.own.tables.items():
        own.tables[kind].update({id: entry for id, entry in entries.items() if id in known})
    return Scene(title=scene.title, characters={"sheet": operator}, own=own)


def form(scene: Scene, operator: Combatant, path: str) -> Inspection:
    """The fields at a place on the sheet, named by their paths from the top of it."""
    whole = inspect(_alone(scene, operator), f"{_ONLY}.{path}")
    fields = [replace(each, name=each.name.removeprefix(f"{_ONLY}.")) for each in whole.fields]
    return replace(whole, fields=fields)


class WriteOnSheet(Edit[Scene]):
    path: Annotated[str, Meta(max_length=300)] = ""
    value: Any = None
    remove: bool = False

    by_gm: ClassVar[bool] = False
    goes_stale: ClassVar[bool] = False
    needs_input: ClassVar[bool] = True

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        return [cls(who)] if state.characters[who].is_operator else []

    def subject(self) -> str:
        return "sheet"

    def label(self, state: Scene) -> str:
        return f"Write on the sheet: {' > '.join(map(caption, self.path.split('.')))}"

    def objections(self, state: Scene) -> Iterator[str]:
        if why := closed_because(state):
            yield why

    async def perform(self, state: Scene) -> None:
        operator, (first, _, rest) = state.characters[self.who], self.path.partition(".")
        alone, name = _alone(state, operator), find("part of a sheet", first, _WRITABLE)
        with at(name):
            spot = Spot(alone, f"{_ONLY}.{name}.{rest}")
            before = spot.value
            if self.remove:
                spot.remove()
            else:
                spot.put(self.value)
            if name == "name":
                # A scenario file and an import know the crew by their names.
                mates = (slug(c.name) for c in crew_of(state).values() if c is not operator)
                new_id(spot.value, [GM, *mates])
        setattr(operator, name, getattr(alone.characters["sheet"], name))
        now = "removed" if self.remove else spot.value
        was = "" if before in (None, "") else f" (was {before})"
        tell((GM, operator.seat), lambda: f"{operator.name}. {self.label(state)}: {now}{was}.")
