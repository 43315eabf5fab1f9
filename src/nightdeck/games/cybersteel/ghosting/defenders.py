"""What a HIN's defenders do as a Ghost's turn ends."""

from collections.abc import Iterator

from nightdeck.engine.events import EVERYONE, tell
from nightdeck.engine.requests import Option, ask, pick, roll
from nightdeck.engine.state import THE_GM
from nightdeck.games.cybersteel.combat.harm import hurt
from nightdeck.games.cybersteel.ghosting import security, works
from nightdeck.games.cybersteel.ghosting.catalog import DEFENDER_ACTIONS
from nightdeck.games.cybersteel.ghosting.runs import Ghost, deploy, ghost_of, strengthen_tether
from nightdeck.games.cybersteel.ghosting.state import INTERVENTION, Anchor, Defender, Location, Work
from nightdeck.games.cybersteel.rolls.skill_checks import SkillCheck, opposed_check, skill_check
from nightdeck.games.cybersteel.state import Scene


def defender_check(scene: Scene, defender: Defender) -> SkillCheck:
    return skill_check(scene.rulings, (defender.name, defender.percent), title="Counter-Ghost")


async def end_ghosts_turn(ghost: Ghost) -> None:
    works.upkeep(ghost)
    defenders, order = ghost.hin.deployed, ""
    if len(defenders) > 1 and _is_exposed(ghost):
        apart = Option("apart", "Choose for each")
        order = await _choose(ghost, f"All {len(defenders)} defenders", apart)
    for defender in defenders:
        await defend(ghost, defender, order)


async def respond_once(ghost: Ghost) -> None:
    """The opening that a failed Crash or Seize gives, which can bring a defender in early."""
    hin = ghost.hin
    if not hin.deployed and hin.defenders:
        await _escalate(ghost)
    elif hin.deployed:
        choices = ((Option(each.id, each.name), each) for each in hin.deployed)
        await defend(ghost, await pick(THE_GM, "responder", "Who responds?", choices))


def _open_to(ghost: Ghost) -> Iterator[str]:
    hin = ghost.hin
    if ghost.traceable:
        yield "trace"
    yield from ("counter-ghost", "challenge")
    if ghost.here and sealable(ghost):
        yield "isolate"
    if hin.detection >= INTERVENTION and hin.breached:
        yield "restore"
    yield "escalate"


def _is_exposed(ghost: Ghost) -> bool:
    return bool(ghost.body.able and ghost_of(ghost.scene, ghost.body.id))


async def _choose(ghost: Ghost, who: str, *more: Option) -> str:
    options = [Option(id, DEFENDER_ACTIONS[id].name) for id in _open_to(ghost)]
    options += [*more, Option("wait", "Nothing")]
    question = f"{who} against {ghost.name}, at Detection {ghost.hin.detection}: what?"
    return (await ask(THE_GM, "defender", question, options)).id


async def defend(ghost: Ghost, defender: Defender, order: str = "") -> None:
    """The GM is asked unless there is an order, and the others have left it possible."""
    if not _is_exposed(ghost):
        return
    chosen = order if order in ("wait", *_open_to(ghost)) else await _choose(ghost, defender.name)
    if chosen == "wait":
        return
    tell(EVERYONE, lambda: f"{defender.name}: {DEFENDER_ACTIONS[chosen].name}.")
    match chosen:
        case "trace":
            strengthen_tether(ghost)
        case "counter-ghost":
            await _counter_ghost(ghost, defender)
        case "challenge":
            challenge(ghost)
        case "isolate":
            await isolate(ghost)
        case "restore":
            ghost.hin.breached = max(0, min(ghost.hin.breached, ghost.hin.firewall) - 1)
            tell(EVERYONE, lambda: "A Firewall Layer is back. Whoever is inside stays inside.")
        case _:
            await _escalate(ghost)


def challenge(ghost: Ghost) -> None:
    run = ghost.run
    if forged := ghost.hin.payload("false-credential"):
        tell(EVERYONE, lambda: "The false credential answers the Challenge.")
        works.end(ghost.scene, ghost.hin, forged)
    elif run.route in ("credentials", "sponsorship", "stolen-access"):
        route = run.route.replace("-", " ")
        ghost.hin.ways_in.pop(run.route, None)
        run.route, run.skips = "breach", 0
        tell(EVERYONE, lambda: f"{ghost.name}'s way in by {route} is revoked.")
    else:
        run.challenged = True
        tell(EVERYONE, lambda: f"{ghost.name} has to authenticate: a Bane on the next check.")


def sealable(ghost: Ghost) -> list[Anchor | Location]:
    anchors = [a for a in ghost.here.anchors.values() if a.known] if ghost.here else []
    things: list[Anchor | Location] = [*anchors, *ghost.hin.locations.values()]
    return [thing for thing in things if not thing.sealed]


async def isolate(ghost: Ghost) -> None:
    choices = ((Option(str(n), each.name), each) for n, each in enumerate(sealable(ghost)))
    thing = await pick(THE_GM, "isolate", "What is closed?", choices)
    thing.sealed = True
    tell(EVERYONE, lambda: f"{thing.name} is sealed until it is Overridden.")


async def _counter_ghost(ghost: Ghost, defender: Defender) -> None:
    scene, hin = ghost.scene, ghost.hin
    targets: list[tuple[Option, Work | None]] = [
        (Option(str(n), works.title(hin, work)), work)
        for n, work in enumerate(hin.works)
        if work.by in (ghost.body.id, "")
    ]
    targets.append((Option("ghost", f"{ghost.name}: {defender.damage} damage"), None))
    work = await pick(THE_GM, "counter-ghost", "Against what?", targets)
    check = opposed_check(scene.rulings, defender_check(scene, defender), ghost.check("Hold on"))
    if not (await roll(THE_GM, check, EVERYONE)).success:
        return
    if work:
        works.end(scene, hin, work)
    else:
        damage, source = [("psychic", defender.damage)], f"{defender.name}'s Counter-Ghost"
        await hurt(scene, ghost.body, damage, source, in_agora=hin.environment == "compound")


async def _escalate(ghost: Ghost) -> None:
    waiting = [each for each in ghost.hin.defenders.values() if not each.deployed]
    if waiting:
        deploy(ghost.hin, min(waiting, key=lambda each: each.deploys_at))
    else:
        tell(EVERYONE, lambda: "Physical security is called.")
        options = [*security.options(ghost.scene), security.SOMETHING_ELSE]
        chosen = await ask(THE_GM, "security", "What does physical security do?", options)
        security.carry_out(ghost.scene, chosen, f"security is looking for {ghost.name}.")
