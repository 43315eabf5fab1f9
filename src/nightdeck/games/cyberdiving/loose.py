"""Checks outside any turn: by somebody at a table, or from bare numbers."""

from collections.abc import Mapping
from typing import Annotated, Any

from msgspec import Meta

from nightdeck.engine.actions import LooseCheck, PlainCheck
from nightdeck.engine.events import GM_ONLY
from nightdeck.engine.requests import Roll
from nightdeck.engine.state import GM
from nightdeck.engine.sums import Term
from nightdeck.errors import BadInput, Impossible
from nightdeck.games.cyberdiving import sheet
from nightdeck.games.cyberdiving.checks import (
    USUAL_TARGET,
    D20Check,
    dodge_check,
    dodge_terms,
    opposed_check,
    skill_check,
)
from nightdeck.games.cyberdiving.divers import PARTY, Diver
from nightdeck.games.cyberdiving.rolls import audience
from nightdeck.games.cyberdiving.security import signature
from nightdeck.games.cyberdiving.software import Passive
from nightdeck.games.cyberdiving.state import Dive
from nightdeck.names import find

Points = Annotated[int, Meta(ge=-100, le=100)]
Level = Annotated[int, Meta(ge=0, le=100)]


def _divers_skills(dive: Dive, diver: Diver) -> dict[str, tuple[str, list[Term]]]:
    """Each thing that a diver can roll, with its title and its terms."""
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
    secret: bool = False

    def request(self, state: Dive, seat: str) -> Roll[Any]:
        roller = state.divers.get(self.who) or state.people.get(self.who)
        if roller is None:
            raise Impossible("Say which diver, friend or guard is rolling.")
        if self.secret and seat != GM:
            raise Impossible("The GM sets up secret checks.")
        if isinstance(roller, Diver):
            skills, always = _divers_skills(state, roller), sheet.on_every_roll(roller)
        else:
            skills = {name: (name, [(name, score)]) for name, score in roller.skills.items()}
            always = []
        skills["other"] = "Check", []
        title, terms = skills[find("skill", self.skill, skills)]
        terms = [*terms, *always, ("Situation", self.bonus)]
        check = skill_check(state.rulings, *terms, target=self.target, title=title)
        onlookers = [roller.team] if isinstance(roller, Diver) else [roller.team, PARTY]
        hidden = self.secret or not (isinstance(roller, Diver) or roller.present)
        return Roll(roller, check, GM_ONLY if hidden else audience(state, *onlookers))


class PlainSkill(PlainCheck):
    """Roll a d20 and add a skill."""

    skill: Annotated[Points, Meta(description="The skill's score, or the WIL bonus for a save.")]
    target: Annotated[
        Points | None, Meta(description=f"A printed TN, or an ICE's Dodge. Else {USUAL_TARGET}.")
    ] = None
    level: Annotated[Level, Meta(description="The security level, which is taken off.")] = 0
    modifier: Annotated[list[Points], Meta(description="Such as -2 for a Sig of +2.")] = []
    against: Annotated[
        Points | None, Meta(description="The Perception or Attack of an ICE that rolls too.")
    ] = None
    dodge: Annotated[bool, Meta(description="Dodge that Attack: a tie is the diver's.")] = False
    wil: Annotated[
        Level | None, Meta(title="WIL", description="The WIL stat, whose bonus a Dodge adds.")
    ] = None

    def check(self, rulings: Mapping[str, str]) -> D20Check:
        if self.against is not None and self.target is not None:
            raise BadInput("give --target for a fixed number or --against for a roll, not both")
        if self.wil is not None and not self.dodge:
            raise BadInput("--wil counts only with --dodge; a skill already includes its stat")
        skill = "Skill", self.skill
        modifiers = [("Security level", -self.level), *(("Modifier", n) for n in self.modifier)]
        if self.against is None:
            if self.dodge:
                raise BadInput("--dodge needs the ICE's Attack, such as --against 14")
            return skill_check(rulings, skill, *modifiers, target=self.target)
        if self.dodge:
            terms = dodge_terms(rulings, self.skill, self.wil)
            return dodge_check(rulings, *terms, *modifiers, attack=self.against)
        return opposed_check(skill, *modifiers, against=self.against)
