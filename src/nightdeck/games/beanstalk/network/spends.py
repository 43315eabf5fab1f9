"""The Network table of spends.

A runner's menu is the same whether or not there is a sysop or a trace, so it tells them nothing.
"""

from collections.abc import Iterator
from functools import partial

from nightdeck.engine.events import GM_ONLY, only, tell
from nightdeck.engine.requests import Option, pick
from nightdeck.engine.state import GM, THE_GM, Piece
from nightdeck.games.beanstalk.characters import Character
from nightdeck.games.beanstalk.combat.harm import strain
from nightdeck.games.beanstalk.counts import raised
from nightdeck.games.beanstalk.effects import Effect, Modifier
from nightdeck.games.beanstalk.listing import MOST_LISTED
from nightdeck.games.beanstalk.network.knowledge import identify, known_runners, layer_options
from nightdeck.games.beanstalk.network.programs import alert, sysops_of, trace
from nightdeck.games.beanstalk.network.state import Ice, Run, System
from nightdeck.games.beanstalk.spends import (
    DESPAIR,
    TRIUMPH,
    Spend,
    Symbols,
    advantage,
    general_spends,
    on_next_check,
    pick_character,
    threat,
)
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.timers import end_of_next_turn


def user_spends(scene: Scene, user: Character) -> Iterator[Spend]:
    """For runners and sysops alike."""

    def online_distractions() -> None:
        user.effects.append(
            Effect(
                "Online Distractions",
                dice=Modifier(setback=2),
                on=["offline"],
                last_turn_only=True,
                timer=end_of_next_turn(user),
            )
        )

    def on_next_computers_check(source: str, dice: Modifier) -> partial[None]:
        return partial(on_next_check, user, source, dice, "computers")

    yield from general_spends(scene, user)
    label = "Opportunity Identified: Boost the next Computers check"
    boost = on_next_computers_check("Opportunity Identified", Modifier(boost=1))
    yield Spend("opportunity", label, advantage(1), boost, not scene.switched("network-repeats"))
    label = "Disorganized System: Setback on the next Computers check"
    setback = on_next_computers_check("Disorganized System", Modifier(setback=1))
    yield Spend("disorganized", label, threat(1), setback)
    label = "Online Distractions: 2 Setback on other checks next turn"
    yield Spend("distractions", label, threat(1), online_distractions, once=True)


def runner_spends(symbols: Symbols, system: System) -> Iterator[Spend]:
    scene, runner = symbols.scene, symbols.roller
    yield from user_spends(scene, runner)
    if symbols.has_any(good=True):
        yield from _for_the_runner(scene, runner, system)
    if symbols.has_any(good=False):
        yield from _against_the_runner(scene, runner, system)


def _for_the_runner(scene: Scene, runner: Character, system: System) -> Iterator[Spend]:
    run = system.runs[runner.id]

    def quick_commands() -> None:
        assert runner.turn
        runner.turn.free_commands = raised(runner.turn.free_commands)

    def troll() -> None:
        if sysops := [sysop for sysop in sysops_of(scene, system) if sysop.able]:
            # With several, a question to the GM would show that somebody was there.
            strain(scene, sysops[0], 3, "Trolling")

    async def scout() -> None:
        identify(runner, run, await pick(runner, "ice", "Which ice?", unidentified(system, run)))

    if run.inside and runner.turn:
        yield Spend("quick", "Quick Commands: a free Enact Command", advantage(2), quick_commands)
    cover = partial(setattr, run, "tracks_covered", raised(run.tracks_covered))
    yield Spend("cover", "Cover Tracks: Setback on the next trace", advantage(2), cover)
    yield Spend("troll", "Trolling: 3 strain to a sysop, if there is one", advantage(3), troll)
    if run.inside and not run.back_door:
        label = "Permanent Back Door: Access becomes Easy"
        yield Spend("back-door", label, advantage(3), partial(setattr, run, "back_door", True))
    blur = partial(trace, scene, system, runner, -1, "Blurred Sig")
    yield Spend("blur", "Blurred Sig: cancel a trace, if there is one", TRIUMPH, blur)
    if run.inside and any(unidentified(system, run)):
        yield Spend("scout", "Scouting Ahead: identify a piece of ice", TRIUMPH, scout)


def _against_the_runner(scene: Scene, runner: Character, system: System) -> Iterator[Spend]:
    run = system.runs[runner.id]

    def limit() -> None:
        runner.effects.append(Effect("Limited Access", "limited", timer=end_of_next_turn(runner)))

    label = "Limited Access: an action or a maneuver next turn, not both"
    yield Spend("limited", label, threat(2), limit, once=True)
    label = "I Know You!: the next trace counts one more"
    recognize = partial(setattr, run, "recognized", raised(run.recognized))
    yield Spend("recognized", label, threat(2), recognize, audience=GM_ONLY)
    if not run.noticed:
        label = "Major Alert: everyone on the system knows"
        alarm = partial(alert, scene, system, runner)
        yield Spend("alert", label, threat(3), alarm, audience=GM_ONLY)
    traced = partial(trace, scene, system, runner, 1, "Despair")
    yield Spend("trace", "Successful Trace", DESPAIR, traced, audience=GM_ONLY)


def unidentified(system: System, run: Run) -> Iterator[tuple[Option, Ice]]:
    return ((option, ice) for option, ice in layer_options(system, run) if ice.id not in run.known)


def sysop_spends(symbols: Symbols, system: System) -> Iterator[Spend]:
    scene, sysop = symbols.scene, symbols.roller
    runs, known = system.runs, known_runners(scene, sysop, system)
    noticed = [runner for runner in known if runs[runner.id].inside and runs[runner.id].noticed]
    own = sysop if sysop.seat != GM else THE_GM

    async def which_ice(chooser: Piece) -> Ice:
        options = [(Option(ice.id, describe(system, ice)), ice) for ice in system.ice.values()]
        return await pick(chooser, "ice", "Which ice?", options)

    async def which_runner(chooser: Piece, among: list[Character]) -> Character:
        return await pick_character(chooser, "Which runner?", among)

    async def dynamic_code() -> None:
        ice = await which_ice(own)
        ice.dynamic_code = raised(ice.dynamic_code)

    async def troll() -> None:
        # The whole table reads the cause, and may not know of the sysop.
        strain(scene, await which_runner(own, noticed), 3, "the Network")

    async def traced() -> None:
        trace(scene, system, await which_runner(own, noticed), 1, "Successful Trace")

    async def backup_ice() -> None:
        options = [(Option(id, sub.name), id) for id, sub in system.subsystems.items()]
        system.install("ice-wall", [await pick(own, "subsystem", "Where?", options)])
        system.backed_up = True

    async def set_back_door(among: list[Character], is_open: bool) -> None:
        runner = await which_runner(THE_GM if is_open else own, among)
        runs[runner.id].back_door = is_open
        change = "finds a back door into" if is_open else "has lost the back door into"
        tell(only(runner), lambda: f"{runner.name} {change} {system.name}.")

    async def careless() -> None:
        ice = await which_ice(THE_GM)
        ice.corroded = raised(ice.corroded)

    async def wrong_person() -> None:
        runs[(await which_runner(THE_GM, noticed)).id].wrong_person = True

    yield from user_spends(scene, sysop)
    if system.ice:
        yield Spend("dynamic", "Dynamic Code: Setback to break one ice", advantage(2), dynamic_code)
        yield Spend("careless", "Careless Protocols: one ice loses 1 strength", threat(2), careless)
    if noticed:
        yield Spend("troll", "Trolling: 3 strain to a runner", advantage(3), troll)
        yield Spend("trace", "Successful Trace", advantage(3), traced)
        label = "Wrong Person: one detail is false"
        yield Spend("wrong-person", label, DESPAIR, wrong_person, audience=GM_ONLY)
    has_room = system.subsystems and len(system.ice) < MOST_LISTED
    if has_room and (scene.switched("network-repeats") or not system.backed_up):
        yield Spend("backup", "Backup Ice: add an Ice Wall", TRIUMPH, backup_ice)
    if exploiting := [runner for runner in known if runs[runner.id].back_door]:
        close = partial(set_back_door, exploiting, False)
        yield Spend("exploit", "Identified Exploit: close a back door", TRIUMPH, close)
    if without := [scene.characters[id] for id, r in runs.items() if r.inside and not r.back_door]:
        label = "Permanent Back Door: a runner gains one"
        leave_open = partial(set_back_door, without, True)
        yield Spend("back-door", label, threat(3), leave_open, audience=GM_ONLY)


def describe(system: System, ice: Ice) -> str:
    """A piece of ice, for the GM."""
    return f"{ice.name} on {', '.join(system.subsystems[id].name for id in ice.protects)}"
