"""What a vehicle is under, in the words of its card."""

from collections.abc import Iterator

from nightdeck.engine.cards import Tag
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.vehicles.catalog import CRITICAL_HITS
from nightdeck.games.beanstalk.vehicles.state import COMPONENTS, Mark, Vehicle

_MARKS = {
    "advantage": ("Has the advantage", "Over {other}: two upgrades each way."),
    "barrage": ("Blanket Barrage", "Small attackers upgrade their difficulty by {amount}."),
    "boosted": ("Defenses boosted", "+1 defense."),
    "braced": ("Braced", "System strain can lessen damage and Critical Hits."),
    "course": ("Course plotted", "Up to {amount} less Setback from the terrain."),
    "evading": ("Evading", "Attacks on it and from it are upgraded."),
    "fire-discipline": ("Fire discipline", "A Boost for its next gunner."),
    "full-throttle": ("Full Throttle", "+1 top speed."),
    "hacked": ("Hacked", "Its defenses are out."),
    "held": ("Held", "A Tractor has it. It goes nowhere until it breaks free."),
    "intercepting": ("Intercepting", "Guided attacks on it are upgraded."),
    "jammed": ("Jammed", "No calls, jamming or hacking until its crew clears the comms."),
}


def tags_of(scene: Scene, vehicle: Vehicle) -> Iterator[Tag]:
    for harm in vehicle.harms:
        hit = CRITICAL_HITS[harm.hit]
        yield Tag(hit.name, hit.summary, serious=True)
    if vehicle.burning:
        yield Tag("Burning", "Those aboard are wounded as each round ends.", serious=True)
    if vehicle.jury_rigged:
        yield Tag("Jury-rigged", "Defenses, hull, navigation and weapons need a real repair.", True)
    for component in (each for each in COMPONENTS if each in vehicle.broken):
        yield Tag(f"{component.title()} compromised", serious=True)
    yield from (_mark_tag(scene, mark) for mark in vehicle.marks)


def _mark_tag(scene: Scene, mark: Mark) -> Tag:
    name, detail = _MARKS[mark.kind]
    other = scene.traffic.vehicles.get(mark.other)
    return Tag(name, detail.format(amount=mark.amount, other=other.name if other else "nobody"))
