"""One character in the forge: all that each step of the screen shows of them."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain
from typing import get_args

from msgspec.structs import asdict, replace

from nightdeck.engine.lazy import part
from nightdeck.engine.state import GM
from nightdeck.games.beanstalk.catalog import CHARACTERISTICS, Group, Talent
from nightdeck.games.beanstalk.characters import Character
from nightdeck.games.beanstalk.forge import choices, kit, pyramid, xp
from nightdeck.games.beanstalk.forge.buying import MOST_RANKS_AT_CREATION
from nightdeck.games.beanstalk.forge.catalog import ARCHETYPES, CAREERS, DEBTS
from nightdeck.games.beanstalk.forge.finishing import Finalize, Problem, problems
from nightdeck.games.beanstalk.forge.floor import FreePicks, Source, free_picks
from nightdeck.games.beanstalk.forge.origins import PickFreeRank, creditor
from nightdeck.games.beanstalk.forge.party import can_remove
from nightdeck.games.beanstalk.forge.rows import Move, Row, TalentRow, talent_rows, trait_row
from nightdeck.games.beanstalk.forge.traits import name_of
from nightdeck.games.beanstalk.gear.belongings import owned
from nightdeck.games.beanstalk.gear.giving import wares
from nightdeck.games.beanstalk.gear.granting import Give, TakeAway
from nightdeck.games.beanstalk.gear.market import credits
from nightdeck.games.beanstalk.gear.shop import SHELVES, browse, shelf_of
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.views.sheet import Sheet


class Bench:
    archetypes, careers, debts = ARCHETYPES, CAREERS, DEBTS
    xp_a_rating, xp_a_rank, outside_career = xp.XP_A_RATING, xp.XP_A_RANK, xp.OUTSIDE_CAREER
    most_starting_ranks = MOST_RANKS_AT_CREATION

    def __init__(self, scene: Scene, character: Character, *, free: bool) -> None:
        self._scene, self._character, self.free = scene, character, free
        self.id, self.name, self.draft = character.id, character.name, character.draft
        self.build = build = xp.build_of(character)
        self.archetype = ARCHETYPES.get(build.archetype or "")
        self.career = CAREERS.get(build.career or "")
        self.total, self.spent, self.left = xp.total(build), xp.spent(build), xp.left(build)
        self.from_debt = xp.from_debt(build)
        self.removable = can_remove(scene, character)

    @part
    def _packed(self) -> Character:
        return kit.outfitted(self._scene, self._character)

    @part
    def sheet(self) -> Sheet:
        return Sheet(self._scene, self._packed)

    @part
    def on_paper(self) -> Sheet:
        """As it would be typed in, with no score lowered by an injury."""
        return Sheet(self._scene, replace(self._packed, injuries=[]))

    @part
    def problems(self) -> list[Problem]:
        if self.draft:
            return list(problems(self._scene, self._character))
        waiting = choices.unchosen(self._scene, self._character)
        return [Problem("talents", text, blocks=False) for text in waiting]

    @part
    def finalize(self) -> Move:
        blocking = (problem.text for problem in self.problems if problem.blocks)
        return Move(self._scene, Finalize(self.id)).refused_for(blocking)

    # Archetype, career and story

    def skill_name(self, id: str) -> str:
        return name_of(self._scene, "skill", id)

    def talent(self, id: str) -> Talent:
        return self._scene.talents[id]

    @part
    def picks(self) -> dict[Source, FreePicks]:
        offered = free_picks(self._scene, self.build) if self.draft else {}
        return {source: picks for source, picks in offered.items() if picks.most}

    def pick(self, source: Source, skill: str) -> Move:
        take = skill not in self.picks[source].picked
        return Move(self._scene, PickFreeRank(self.id, source, skill, take))

    @part
    def words(self) -> dict[str, str]:
        character = self._character
        written = {"name": character.name, "concept": character.concept, "notes": character.notes}
        factions = {"faction": character.favors.faction, "creditor": creditor(character)}
        return written | factions | asdict(character.motivations)

    # What XP buys

    @part
    def characteristics(self) -> list[Row]:
        scene, character = self._scene, self._character
        rows = [
            trait_row(scene, character, "characteristic", id, free=self.free)
            for id in CHARACTERISTICS
        ]
        for row in rows:
            row.detail = ", ".join(
                s.name for s in scene.skills.values() if s.characteristic == row.id
            )
        return rows

    @part
    def career_skills(self) -> set[str]:
        return xp.career_skills(self._character)

    @part
    def skills(self) -> dict[str, list[Row]]:
        """Career skills first, and then the rest by group."""
        scene, career = self._scene, self.career_skills
        groups: dict[str, list[Row]] = {group: [] for group in ("career", *get_args(Group))}
        for id, skill in scene.skills.items():
            row = trait_row(scene, self._character, "skill", id, free=self.free)
            row.detail = skill.characteristic.title()
            groups["career" if id in career else skill.group].append(row)
        return {group: rows for group, rows in groups.items() if rows}

    @part
    def pyramid(self) -> dict[int, tuple[int, bool]]:
        """For each tier, how many places are filled, and whether it has room for another."""
        filled = pyramid.pyramid(self._scene, self._character)
        return {
            tier: (filled[tier], not any(pyramid.lacks_support(filled, tier, filled[tier] + 1)))
            for tier in pyramid.TIERS
        }

    def talents(self, tier: int, words: str = "") -> list[TalentRow]:
        """With words to search for, it looks through every tier."""
        scene, character, packed = self._scene, self._character, self._packed
        tiers = pyramid.TIERS if words else [tier]
        rows = (talent_rows(scene, character, packed, n, words, free=self.free) for n in tiers)
        return list(chain(*rows))

    @part
    def talents_written(self) -> str:
        """As they would be typed in."""
        character, lines = self._character, []
        for id, talent, ranks in character.held_talents():
            if not (self.archetype and id in self.archetype.abilities):
                picks = " / ".join(choices.names_made(self._scene, self._packed, talent.like or id))
                lines.append(talent.name + f" {ranks}" * (ranks > 1) + (picks and f": {picks}"))
        return "\n".join(lines)

    # Gear

    @part
    def purse(self) -> int:
        return kit.purse(self._character)

    @part
    def cash(self) -> int:
        return (
            kit.cash_left(self._scene, self._character) if self.draft else self._character.credits
        )

    @part
    def free_item(self) -> str:
        return kit.free_item_due(self.build)

    @part
    def belongings(self) -> list[str]:
        things = owned(self._packed).values()
        return [each.name + f" \u00d7{each.count}" * (each.count > 1) for each in things]

    @part
    def kit(self) -> list[Row]:
        """The shopping list, and then what is theirs already."""
        scene, listed = self._scene, wares(self._scene.own)
        free, rows = kit.free_item(scene, self.build), []
        for id, number in Counter(each.ware for each in self.build.gear).items():
            paid = sum(b.price for b in self.build.gear if b.ware == id and b is not free)
            name = listed[id].name if id in listed else id
            back = Move(scene, kit.PutBack(self.id, id))
            rows.append(Row(id, name, number, credits(paid) if paid else "free", down=back))
        for id, thing in owned(self._character).items():
            away = Move(scene, TakeAway(GM, self.id, id)) if self.free else None
            rows.append(Row(f"own-{id}", thing.name, thing.count, "given" * self.draft, down=away))
        return rows

    @part
    def shelves(self) -> dict[str, str]:
        stocked = set(map(shelf_of, wares(self._scene.own).values()))
        return {id: title for id, title in SHELVES.items() if id in stocked}

    def wares(self, shelf: str, words: str = "") -> Iterator[Row]:
        """With words to search for, it looks along every shelf."""
        scene, character, listed = self._scene, self._character, wares(self._scene.own)
        packed = Counter(each.ware for each in self.build.gear)
        for ware in browse(scene, character, shelf, words).wares:
            if not (goods := listed.get(id := ware.id)):
                continue  # A vehicle, which is no part of a kit.
            if self.free:
                up = Move(scene, Give(GM, self.id, id), "free")
            else:
                cost = kit.extra_cost(scene, self.build, goods)
                up = Move(scene, kit.Pack(self.id, id), credits(cost) if cost else "free")
                up.refused_for(kit.cannot_pack(scene, character, self._packed, goods))
            down = Move(scene, kit.PutBack(self.id, id)) if packed[id] else None
            profile = ", ".join(filter(None, [ware.numbers, *(tag.name for tag in ware.qualities)]))
            marks = ["restricted"] * ware.restricted
            yield Row(id, ware.name, packed[id], profile or ware.summary, marks, up, down)
