"""Every place where a run names one of the GM's figures by its id."""

from typing import TypeVar

from nightdeck.engine.events import GM_ONLY, tell
from nightdeck.games.cyberspace.state import Run
from nightdeck.names import slug

T = TypeVar("T")


def rename(run: Run, old: str, name: str) -> None:
    figure, new, known = run.figure(old), slug(name), run.known
    assert figure
    text = f"The unseen {figure.name} is now {name}."
    for spell in run.spells_on(figure):
        spell.on = new
    figure.id, figure.name = new, name
    run.note_new_id(old, new)

    def one(id: str) -> str:
        return new if id == old else id

    def keyed(table: dict[str, T]) -> dict[str, T]:
        return {one(id): value for id, value in table.items()}

    run.personas, run.people, run.ice = keyed(run.personas), keyed(run.people), keyed(run.ice)
    run.alert.reports, known.ice = keyed(run.alert.reports), keyed(known.ice)
    known.ids |= {sighting.handle: id for id, sighting in known.ice.items()}
    known.sized_up = list(map(one, known.sized_up))
    for slot in run.order:
        slot.who = one(slot.who)
    for spell in run.spells:
        spell.caster = one(spell.caster)
    for order in run.orders:
        order.by = one(order.by)
    for link in run.network.links.values():
        link.owner = one(link.owner)
    for ice in run.ice.values():
        ice.master, ice.quarry = one(ice.master), one(ice.quarry)
        for ids in ice.met, ice.vetted, ice.probed, ice.spotted:
            ids[:] = map(one, ids)
    tell(GM_ONLY, lambda: text)
