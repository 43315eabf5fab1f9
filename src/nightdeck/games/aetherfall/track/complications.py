"""What gets in the way of a chase (ruling complications)."""

from nightdeck.dice.die import d
from nightdeck.engine.catalog import Entry
from nightdeck.engine.checks import OneDie
from nightdeck.engine.events import EVERYONE, tell
from nightdeck.engine.requests import Option, ask, pick, roll
from nightdeck.engine.state import THE_GM
from nightdeck.games.aetherfall import machines, rolls, sheet
from nightdeck.games.aetherfall.catalog import COMPLICATIONS
from nightdeck.games.aetherfall.characters import Character
from nightdeck.games.aetherfall.checks import PercentileCheck
from nightdeck.games.aetherfall.state import Runner, Scene, Track
from nightdeck.games.aetherfall.track import boundaries, ending, places

ROLLED = "roll"
CHOICES = {**COMPLICATIONS, ROLLED: Entry(name="Roll a d6")}
"""A prompt numbers its options, so each complication is beside its face of the d6."""


def obstacle_check(scene: Scene, character: Character, skill: str, about: str) -> PercentileCheck:
    """In a vehicle, Piloting stands in for Athletics."""
    if skill != "athletics":
        return sheet.skill_check(scene, character, skill, name="obstacle", about=about)
    vehicle, skill = scene.vehicle(character.vehicle), ending.chase_skill(scene, character)
    bonus = vehicle.name, vehicle.obstacles
    return sheet.skill_check(scene, character, skill, bonus, name="obstacle", about=about)


async def stumble(scene: Scene, runner: Runner, counts: int) -> None:
    places.slow(scene, runner, counts)
    rider = scene.characters[runner.id]
    if scene.vehicle(rider.vehicle).exposed:
        await machines.crash(scene, rider)


async def prompt(scene: Scene, track: Track) -> None:
    """Without obstacles nothing happens in a chase, so the GM is asked every few counts."""
    every = scene.house.complication_every
    if every and track.count >= track.complicated_at + every:
        track.complicated_at = track.count
        options = [Option(id, entry.name) for id, entry in CHOICES.items()]
        options.append(Option("decline", "Not now"))
        chosen = await ask(THE_GM, "complication", f"Count {track.count}: a complication?", options)
        if chosen.id in CHOICES:
            await complicate(scene, track, chosen.id)


async def complicate(scene: Scene, track: Track, id: str, counts: int = 0) -> None:
    """`counts` is how long it takes even those who pass it (ruling obstacle-time)."""
    if id == ROLLED:
        die = OneDie("complication", "Complication", d(len(COMPLICATIONS)))
        face = await roll(THE_GM, die, EVERYONE, automatic=not scene.all_dice_wait)
        id = list(COMPLICATIONS)[face - 1]
    track.complicated_at = track.count
    tell(EVERYONE, lambda: f"{COMPLICATIONS[id].name}! {COMPLICATIONS[id].summary}")
    for runner in places.running(track):
        places.slow(scene, runner, counts)
    if id == "zone-boundary":
        await boundaries.lay(scene, track)
    elif id == "opportunity":
        await _offer_a_band(scene, track)
        await boundaries.cross_those_reached(scene, track)
    else:
        await _test_everybody(scene, track, id)
    ending.judge_gap(scene)


async def _test_everybody(scene: Scene, track: Track, id: str) -> None:
    entry, runners = COMPLICATIONS[id], places.running(track)
    suited = [*entry.skills, *scene.own.skill] if id == "terrain-change" else entry.skills
    skills = [(Option(skill, scene.skill(skill).name), skill) for skill in suited]
    skill = await pick(THE_GM, "terrain", "Which skill does it take?", skills)
    characters = [scene.characters[runner.id] for runner in runners]
    checks = [(each, obstacle_check(scene, each, skill, entry.name)) for each in characters]
    results = await rolls.make_all(scene, checks)
    for runner, character, result in zip(runners, characters, results, strict=True):
        if result.success:
            tell(EVERYONE, lambda: f"{character.name} gets through.")
        elif id == "dead-end":
            runner.band -= 1
            tell(EVERYONE, lambda: f"{character.name} has to turn back, and loses a band.")
        else:
            if id == "bystanders":
                tell(EVERYONE, lambda: f"{character.name} runs into somebody, who is hurt.")
            await stumble(scene, runner, entry.penalty)


async def _offer_a_band(scene: Scene, track: Track) -> None:
    options = [Option(f"for-{r.id}", scene.characters[r.id].name) for r in places.running(track)]
    question = "Whose idea earns a band?"
    chosen = await ask(THE_GM, "opportunity", question, [*options, Option("decline", "Nobody's")])
    if chosen.id != "decline":
        runner = track.runners[chosen.id.removeprefix("for-")]
        runner.band += 1
        tell(EVERYONE, lambda: f"{ending.names(scene, [runner])} gains a band.")
