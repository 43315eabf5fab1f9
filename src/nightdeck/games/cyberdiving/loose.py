"""Checks that somebody at a table makes outside any turn."""

from dataclasses import replace
from typing import Annotated, Any

from msgspec import Meta

from nightdeck.engine.actions import LooseCheck
from nightdeck.engine.events import GM_ONLY, Audience
from nightdeck.engine.requests import Roll
from nightdeck.engine.state import GM
from nightdeck.engine.sums import Term
from nightdeck.errors import Impossible
from nightdeck.games.cyberdiving import sheet
from nightdeck.games.cyberdiving.bare_checks import Level, Points
from nightdeck.games.cyberdiving.checks import D20Check, dodge_check, opposed_check, skill_check
from nightdeck.games.cyberdiving.divers import PARTY, Diver, Person
from nightdeck.games.cyberdiving.figures import Ice
from nightdeck.games.cyberdiving.ice.numbers import ice_attack, ice_perception, ice_save
from nightdeck.games.cyberdiving.rolls import audience
from nightdeck.games.cyberdiving.security import signature
from nightdeck.games.cyberdiving.software import Passive
from nightdeck.games.cyberdiving.state import Dive
from nightdeck.names import find

Rolls = dict[str, tuple[str, list[Term]]]
"""Each thing that can be rolled, with its title and its terms."""


def roller_of(dive: Dive, id: str) -> Diver | Person | Ice:
    if roller := dive.divers.get(id) or dive.people.get(id) or dive.ice.get(id):
        return roller
    raise Impossible("Say which diver, friend, guard or ICE is rolling.")


def rolls_of(dive: Dive, roller: Diver | Person | Ice) -> Rolls:
    rolls: Rolls
    match roller:
        case Diver():
            rolls = _divers_rolls(dive, roller)
        case Ice():
            rolls = {
                "perception": ("Perception", ice_perception(dive, roller)),
                "attack": ("Attack", ice_attack(dive, roller)),
                "save": ("WIL save", ice_save(dive, roller)),
            }
        case Person():
            rolls = {name: (name, [(name, score)]) for name, score in roller.skills.items()}
    return rolls | {"other": ("Check", [])}


def _divers_rolls(dive: Dive, diver: Diver) -> Rolls:
    forms = ((program.name, program.profile) for program in diver.programs.values())
    return {
        **{id: (name, [sheet.skill(dive, diver, id)]) for id, (name, _) in sheet.SKILLS.items()},
        "stealth": ("Cyberstealth", list(signature.stealth(dive, diver).counted)),
        "perception": ("Perception", list(sheet.perception(dive, diver).counted)),
        "dodge": ("Dodge", list(sheet.dodge(dive, diver).counted)),
        "save": ("WIL save", [sheet.bonus(dive, diver, "wil")]),
        "social": ("Social roll", [(n, it.social) for n, it in forms if isinstance(it, Passive)]),
    }


class TableCheck(LooseCheck[Dive]):
    skill: Annotated[str, Meta(max_length=60)] = "other"
    bonus: Points = 0
    target: Points | None = None
    against: Level = 0
    """What a foe adds to a d20 of their own. With any, it takes the place of the target."""
    secret: bool = False

    def request(self, state: Dive, seat: str) -> Roll[Any]:
        roller = roller_of(state, self.who)
        if self.secret and seat != GM:
            raise Impossible("The GM sets up secret checks.")
        return Roll(roller, self._check(state, roller), self._audience(state, roller))

    def _check(self, dive: Dive, roller: Diver | Person | Ice) -> D20Check:
        rolls = rolls_of(dive, roller)
        skill = find("skill", self.skill, rolls)
        title, terms = rolls[skill]
        always = sheet.on_every_roll(roller) if isinstance(roller, Diver) else []
        terms = [*terms, *always, ("Situation", self.bonus)]
        if not self.against:
            return skill_check(dive.rulings, *terms, target=self.target, title=title)
        if skill == "dodge":
            return dodge_check(dive.rulings, *terms, attack=self.against)
        contest = opposed_check(*terms, against=self.against, title=title)
        watching = isinstance(roller, Ice) and skill == "perception"
        return replace(contest, wins_ties=watching)

    def _audience(self, dive: Dive, roller: Diver | Person | Ice) -> Audience:
        if self.secret or isinstance(roller, Ice):
            return GM_ONLY
        if isinstance(roller, Diver):
            return audience(dive, roller.team)
        return audience(dive, roller.team, PARTY) if roller.present else GM_ONLY
