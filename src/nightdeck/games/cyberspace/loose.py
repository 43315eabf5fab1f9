"""Checks that somebody at a table makes outside any turn."""

from typing import Annotated, Any

from msgspec import Meta

from nightdeck.engine.actions import LooseCheck
from nightdeck.engine.events import EVERYONE, GM_ONLY
from nightdeck.engine.requests import Roll
from nightdeck.engine.state import GM, Line
from nightdeck.errors import Impossible
from nightdeck.games.cyberspace import sheet
from nightdeck.games.cyberspace.attempts import Attempt
from nightdeck.games.cyberspace.bare_checks import Typed
from nightdeck.games.cyberspace.catalog import ATTRIBUTES, BASIC_SKILLS, Modifier, Sides, Skill
from nightdeck.games.cyberspace.checks import USUAL_TARGET
from nightdeck.games.cyberspace.figures import Figure, Person
from nightdeck.games.cyberspace.knowledge import Belief
from nightdeck.games.cyberspace.modifiers import reminders_at, strangeness, trait_of
from nightdeck.games.cyberspace.personas import Persona
from nightdeck.games.cyberspace.state import Run
from nightdeck.games.cyberspace.trials import Trial
from nightdeck.names import find, slug


def rollable(run: Run, figure: Figure) -> dict[str, tuple[str, str]]:
    """For each thing that it can roll here, its name and the trait that the sheet knows it by."""
    attributes = {trait: (trait.title(), trait) for trait in ATTRIBUTES}
    if isinstance(figure, Person):
        return attributes | {slug(name): (name, slug(name)) for name in figure.skills}
    if not isinstance(figure, Persona):
        return attributes | {id: (skill.name, id) for id, skill in BASIC_SKILLS.items()}
    names = "Hacking", *figure.skills
    if not figure.at or (figure.session.in_vr and not run.reads("vr-traits", "personas")):
        return {
            slug(name): (name, sheet.OWN + slug(name))
            for name in (*map(str.title, ATTRIBUTES), *names)
        }
    programs = ((id, run.software(id)) for id in figure.programs)
    skills = {id: (it.name, id) for id, it in programs if isinstance(it, Skill)}
    return skills | attributes | {"hacking": ("Hacking", sheet.OWN + "hacking")}


class TableCheck(LooseCheck[Run]):
    """It has no fallout. The skill "other" is untrained, unless it is given a die."""

    skill: Typed = "other"
    die: Sides | None = None
    bonus: Modifier = 0
    target: Annotated[int, Meta(ge=1, le=100)] = USUAL_TARGET
    secret: bool = False
    using: Line = ""
    """The reminders on the sheet whose modifiers apply this time, with commas between them."""

    def request(self, state: Run, seat: str) -> Roll[Any]:
        roller = state.figure(self.who)
        if roller is None:
            raise Impossible("Say which hacker, ICE, friend or guard is rolling.")
        if self.secret and seat != GM:
            raise Impossible("The GM sets up secret checks.")
        skills = rollable(state, roller) | {"other": ("Trait roll", sheet.OWN + "other")}
        title, skill = skills[find("skill", self.skill, skills)]
        terms = [("Situation", self.bonus), strangeness(state, roller)]
        offered = sheet.offered_at(roller, skill)
        using = dict.fromkeys(find("modifier", id, offered) for id in self.using.split(",") if id)
        terms += [offered[id] for id in using]
        trait = trait_of(state, roller, Trial(skill, title, terms, "reflex", die=self.die))
        seen = roller.player or (isinstance(roller, Person) and Belief(state).sees(roller))
        audience = EVERYONE if seen and not self.secret else GM_ONLY
        notes = tuple(reminders_at(roller, skill))
        return Roll(roller, Attempt("trait", title, trait, self.target, notes=notes), audience)
