"""Paying a shop to mend a machine, or a surgeon to mend an operator."""

from collections.abc import Iterable, Iterator
from typing import Self

from nightdeck.games.cybersteel.campaign.common import can_deal
from nightdeck.games.cybersteel.campaign.market import Listed, line_cuts, makers_of
from nightdeck.games.cybersteel.combat.harm import restore
from nightdeck.games.cybersteel.combat.injuries import cure
from nightdeck.games.cybersteel.combatants import Combatant
from nightdeck.games.cybersteel.mythos import exposure
from nightdeck.games.cybersteel.state import Scene

SHOP_CURES = ("field", "shop")


class ShopRepair(Listed):
    """Énergeia, components, and every failure that a shop can mend."""

    machine: str

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        if not can_deal(state, who):
            return []
        machines = (c for c in state.allies(state.characters[who]) if c.is_machine and not c.dead)
        return [cls(who, c.id) for c in machines if c.harm or c.components or _mendable(c)]

    def label(self, state: Scene) -> str:
        return f"Have {state.characters[self.machine].name} repaired"

    def price_in(self, scene: Scene) -> int:
        return scene.campaign.house.repair

    def bars(self, scene: Scene) -> Iterator[str]:
        campaign = scene.campaign
        return line_cuts(campaign, makers_of(campaign, scene.characters[self.machine]))

    def deliver(self, scene: Scene, buyer: Combatant) -> str:
        machine = scene.characters[self.machine]
        machine.components, machine.mounts_hit = {}, []
        for id in _mendable(machine):
            cure(machine, id)
        restore(machine, machine.harm)
        return f"repairs to {machine.name}"


class Surgery(Listed):
    """One operation sees to every injury that needs no facility, and Removes every Burn."""

    patient: str

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        crew = (
            [c for c in state.operators() if not (c.dead or c.left)] if can_deal(state, who) else []
        )
        return [cls(who, c.id) for c in crew if _mendable(c) or exposure.record(state, c).burns]

    def label(self, state: Scene) -> str:
        return f"Surgery for {state.characters[self.patient].name}"

    def price_in(self, scene: Scene) -> int:
        return scene.campaign.house.surgery

    def bars(self, scene: Scene) -> Iterator[str]:
        return iter(())

    def deliver(self, scene: Scene, buyer: Combatant) -> str:
        patient = scene.characters[self.patient]
        for id in _mendable(patient):
            cure(patient, id)
        for id in dict.fromkeys(each.burn for each in exposure.record(scene, patient).burns):
            exposure.remove_burn(scene, patient, id)
        return f"surgery on {patient.name}"


def _mendable(patient: Combatant) -> list[str]:
    return [each.injury for each in patient.injuries if each.cure in SHOP_CURES]
