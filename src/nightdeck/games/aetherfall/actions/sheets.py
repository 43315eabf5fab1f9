"""Typing characters in as plain numbers, and keeping their sheets."""

from collections.abc import Iterable, Iterator
from typing import Annotated, ClassVar, Self

from msgspec import Meta

from nightdeck.engine.actions import Action
from nightdeck.engine.edits import Edit
from nightdeck.engine.events import GM_ONLY, only, tell
from nightdeck.engine.schema import one_of
from nightdeck.engine.state import MOST_COUNT, Line, Name
from nightdeck.games.aetherfall import cast, namesakes, ranges
from nightdeck.games.aetherfall.catalog import STATS, DispositionId, Points, SkillId, StatId
from nightdeck.games.aetherfall.characters import Level, Stat
from nightdeck.games.aetherfall.entries import CharacterEntry
from nightdeck.games.aetherfall.state import Scene

Change = Annotated[int, Meta(ge=-MOST_COUNT, le=MOST_COUNT)]
ThreatStat = Annotated[str, one_of("stat", {id: STATS[id] for id in ranges.THREAT_STATS})]


class _OnOwnSheet(Action[Scene]):
    """A player keeps their own sheet, even while somebody else is rolling."""

    is_edit: ClassVar[bool] = True
    goes_stale: ClassVar[bool] = False
    for_bots: ClassVar[bool] = False

    def subject(self) -> str:
        return f"{self.who}/sheet"

    async def perform(self, state: Scene) -> None:
        self.write(state)
        me = state.characters[self.who]
        tell(only(me), lambda: f"{me.name}: {self.label(state)}.")

    def write(self, scene: Scene) -> None:
        raise NotImplementedError


class SetStat(_OnOwnSheet):
    stat: StatId = "br"
    value: Stat = 0

    def label(self, state: Scene) -> str:
        return f"Set {STATS[self.stat].name} to {self.value:+}"

    def objections(self, state: Scene) -> Iterator[str]:
        return ranges.outside(ranges.STAT, self.value)

    def write(self, scene: Scene) -> None:
        scene.characters[self.who].stats[self.stat] = self.value


class SetLevel(_OnOwnSheet):
    skill: SkillId = "athletics"
    value: Level = 0

    def label(self, state: Scene) -> str:
        return f"Set {state.skill(self.skill).name} to level {self.value}"

    def objections(self, state: Scene) -> Iterator[str]:
        return ranges.outside(ranges.LEVEL, self.value)

    def write(self, scene: Scene) -> None:
        me = scene.characters[self.who]
        me.skills[self.skill] = self.value
        me.targets.pop(self.skill, None)


class SetSkillStat(_OnOwnSheet):
    skill: SkillId = "intimidation"
    stat: StatId = "br"

    def label(self, state: Scene) -> str:
        return f"Put {state.skill(self.skill).name} on {STATS[self.stat].name}"

    def objections(self, state: Scene) -> Iterator[str]:
        yield from ranges.of_skill_stat(self.skill, self.stat)
        if self.skill == "intimidation" and self.skill in state.characters[self.who].skill_stats:
            yield "Intimidation's stat is chosen once, with the character."

    def write(self, scene: Scene) -> None:
        scene.characters[self.who].skill_stats[self.skill] = self.stat


class Mark(_OnOwnSheet):
    wounds: Annotated[Change, Meta(title="Wounds taken, or less than 0 to heal")] = 0
    exhaustion: Annotated[Change, Meta(title="Exhaustion, likewise")] = 0

    def label(self, state: Scene) -> str:
        changes = {"wounds": self.wounds, "exhaustion": self.exhaustion}
        marked = " and ".join(f"{n:+} {harm}" for harm, n in changes.items() if n)
        return f"Mark {marked or 'it'}"

    def write(self, scene: Scene) -> None:
        me = scene.characters[self.who]
        me.wounds = max(0, min(MOST_COUNT, me.wounds + self.wounds))
        me.exhaustion = max(0, min(MOST_COUNT, me.exhaustion + self.exhaustion))


class AddCharacter(Edit[Scene]):
    name: Name = "Newcomer"
    concept: Line = ""
    br: Annotated[Stat, Meta(title="BR")] = 0
    pc: Annotated[Stat, Meta(title="PC")] = 0
    in_: Annotated[Stat, Meta(title="IN")] = 0
    sp: Annotated[Stat, Meta(title="SP")] = 0
    aw: Annotated[Stat, Meta(title="AW")] = 0
    pw: Annotated[Stat, Meta(title="PW")] = 0
    intimidation: Annotated[ThreatStat, Meta(title="Intimidation goes with")] = "sp"

    def label(self, state: Scene) -> str:
        return "Add a player's character"

    def _entry(self) -> CharacterEntry:
        scores = self.br, self.pc, self.in_, self.sp, self.aw, self.pw
        return CharacterEntry(
            name=self.name,
            concept=self.concept,
            stats=dict(zip(STATS, scores, strict=True)),
            skill_stats={"intimidation": self.intimidation},
        )

    def objections(self, state: Scene) -> Iterator[str]:
        return ranges.of_sheet(self._entry())

    async def perform(self, state: Scene) -> None:
        entry = self._entry()
        entry.name = namesakes.name_for(state, self.name, secret=False)
        cast.add_character(state, entry, player=True)
        tell(GM_ONLY, lambda: f"{entry.name} is added. Skills and gear go on the sheet.")


class AddNpc(Edit[Scene]):
    name: Name = "Stranger"
    disposition: DispositionId = "neutral"
    resolve: Annotated[Points | None, Meta(title="Resolve target")] = None
    empathy: Annotated[Points | None, Meta(title="Empathy target")] = None
    athletics: Annotated[Points | None, Meta(title="Athletics target")] = None
    brawl: Annotated[Points | None, Meta(title="Brawl target")] = None
    secret: Annotated[bool, Meta(title="Secret from the players")] = False

    def label(self, state: Scene) -> str:
        return "Add an NPC"

    async def perform(self, state: Scene) -> None:
        typed = {id: getattr(self, id) for id in ("resolve", "empathy", "athletics", "brawl")}
        targets = {id: target for id, target in typed.items() if target is not None}
        name = namesakes.name_for(state, self.name, secret=self.secret)
        entry = CharacterEntry(
            name=name, disposition=self.disposition, targets=targets, secret=self.secret
        )
        npc = cast.add_character(state, entry, player=False)
        if self.secret and name != self.name:
            npc.called = self.name
        tell(GM_ONLY, lambda: f"{name} is added.")


class SendAway(Edit[Scene]):
    character: str

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        party = state.party()
        needed = [*state.goal.beat, *(member.id for member in party if len(party) == 1)]
        return [cls(who, id) for id in state.characters if id not in needed]

    def subject(self) -> str:
        return self.character

    def label(self, state: Scene) -> str:
        return f"Take {state.characters[self.character].name} out of the game"

    async def perform(self, state: Scene) -> None:
        tell(GM_ONLY, lambda: f"{self.label(state)}.")
        del state.characters[self.character]
        if state.track:
            state.track.runners.pop(self.character, None)
