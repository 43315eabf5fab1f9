"""What a seat may know of the links. An adversary's are the GM's alone."""

from collections.abc import Iterator

from msgspec import Struct

from nightdeck.engine.lazy import Lazy, part
from nightdeck.engine.state import GM
from nightdeck.games.cybersteel.combatants import Combatant
from nightdeck.games.cybersteel.rolls.edges import NAMES
from nightdeck.games.cybersteel.state import Scene
from nightdeck.games.cybersteel.steeljacking import grips, links
from nightdeck.games.cybersteel.steeljacking.catalog import CONTROL_STATES, FALLBACKS, LINKS


class GroupView(Struct):
    id: str
    """Its lead's."""
    name: str
    machines: list[str]
    operator: str
    link: str
    control: str
    order: str
    fallback: str
    is_mech: bool
    taken: bool
    notes: list[str]


class SteeljackingView(Lazy):
    def __init__(self, scene: Scene, seat: str) -> None:
        self._scene, self._seat = scene, seat

    @property
    def in_use(self) -> bool:
        return any(map(links.is_jacked, self._scene.operators()))

    @part
    def groups(self) -> dict[str, GroupView]:
        scene, gm = self._scene, self._seat == GM
        machines = (c for c in scene.characters.values() if c.is_machine and c.able)
        known = (c for c in machines if gm or (c.side == "crew" and not c.secret))
        groups = (links.group_of(scene, machine) for machine in known)
        return {group[0].id: self._group(group) for group in groups}

    @part
    def gripped(self) -> dict[str, list[str]]:
        """What has been done to each machine from inside its HIN, which the whole crew knows."""
        scene = self._scene
        machines = scene.present() if scene.steeljacking.grips else []
        names = {c.id: list(dict.fromkeys(g.name for g in grips.on(scene, c))) for c in machines}
        return {id: held for id, held in names.items() if held}

    @part
    def attention(self) -> dict[str, tuple[int, int]]:
        """For each operator with an install, the groups that they hold and the most they can."""
        return {
            each.id: (len(links.jacked_groups(self._scene, each)), links.attention(each))
            for each in self._scene.operators()
            if self.has_install(each.id)
        }

    def has_install(self, operator: str) -> bool:
        return links.is_jacked(self._scene.characters[operator])

    def _group(self, group: list[Combatant]) -> GroupView:
        scene, lead = self._scene, group[0]
        operator, link = scene.pool_of(lead), links.link_of(scene, lead)
        linked = operator is not lead and (self._seat == GM or not operator.secret)
        mode = "direct" if links.drives(operator, lead) else link.mode
        idle = "On its fallback" if links.is_fallen_back(scene, lead) else "Autonomous"
        notes = list(self.gripped.get(lead.id, []))
        if (edge := scene.steeljacking.signal.get(lead.controller)) and mode == "remote":
            notes.append(f"Signal: {NAMES[edge]}")
        return GroupView(
            *(lead.id, links.group_name(group), [each.id for each in group]),
            operator=operator.id if linked else "",
            link=LINKS[mode].name if linked else "",
            control=CONTROL_STATES[link.control].name if linked else idle,
            order=link.order if link.control == "routine" else "",
            fallback=FALLBACKS[lead.jack.fallback].name,
            is_mech=links.is_mech(lead),
            taken=lead.id in scene.steeljacking.taken,
            notes=notes,
        )

    def lines(self) -> Iterator[str]:
        """For the terminal."""
        for group in self.groups.values():
            if group.operator or group.notes:
                facts = filter(None, [group.control, group.link, group.order, *group.notes])
                yield f"{group.name}: {', '.join(facts)}; fallback {group.fallback}"
