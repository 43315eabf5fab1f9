"""The count runs on by itself until somebody has to declare."""

from itertools import groupby

from nightdeck.engine.actions import name_of
from nightdeck.engine.events import EVERYONE, TICK, tell
from nightdeck.engine.requests import Option, offer
from nightdeck.engine.state import THE_GM
from nightdeck.games.aetherfall import actions, clock
from nightdeck.games.aetherfall.actions.base import Timed, announce
from nightdeck.games.aetherfall.state import Runner, Scene, Token, Track
from nightdeck.games.aetherfall.track import boundaries, complications, ending, places

_TIMED = {name_of(kind): kind for kind in actions.ALL if issubclass(kind, Timed)}


def declared(token: Token) -> Timed:
    return _TIMED[token.action](**token.arguments)


async def play_on(scene: Scene) -> None:
    ending.drop_the_fallen(scene)
    while (track := scene.track) and all(runner.token for runner in places.running(track)):
        await _next_count(scene, track)
        if scene.track and track.quarry:
            await _gm_steps_in(scene, track)


async def _next_count(scene: Scene, track: Track) -> None:
    """What began earlier resolves first (ruling same-count)."""
    tokens = [(runner, runner.token) for runner in places.running(track) if runner.token]
    if places.is_blind(track):
        for runner, token in tokens:
            announce(scene.characters[runner.id], token)
    count = min(token.due for _, token in tokens)
    tell(EVERYONE, lambda: f"Count {count}", heading=True, mark=TICK)
    clock.advance(scene, count - track.count)
    track.count = count
    due = sorted((each for each in tokens if each[1].due == count), key=lambda each: each[1].start)
    for runner, token in due:
        runner.token, runner.resolving = None, token.label
    for _, together in groupby(due, key=lambda each: each[1].start):
        if scene.track:
            await _resolve(scene, track, [each for each in together if not each[0].out])
    for runner, _ in due:
        runner.resolving = ""


async def _resolve(scene: Scene, track: Track, together: list[tuple[Runner, Token]]) -> None:
    """Moves are netted first. Blows that began together all land, even from whoever one fells."""
    deeds = [(declared(token), token) for _, token in together]
    moves = [(deed, token) for deed, token in deeds if deed.moves]
    # Retreats go first, so that whoever follows has the room to.
    for deed, token in sorted(moves, key=lambda move: not move[0].retreats):
        await deed.come_due(scene, token)
    if moves:
        places.line_up(track)
        tell(EVERYONE, lambda: f"The gap is {places.band_name(places.gap(track))}.")
        await boundaries.cross_those_reached(scene, track)
    for deed, token in deeds:
        if scene.track and not deed.moves:
            await deed.come_due(scene, token)
    for deed, _ in moves:
        if deed.retreats and not track.quarry:
            ending.leave_if_clear(scene, track, track.runners[deed.who])
    ending.judge_gap(scene, pursuer_acted=any(each.side != track.quarry for each, _ in together))


async def _gm_steps_in(scene: Scene, track: Track) -> None:
    question = f"Count {track.count}: settle the chase with one opposed check?"
    final = Option("final-check", "Call the final check")
    if track.count >= ending.cap(scene) and await offer(THE_GM, question, final):
        await ending.final_check(scene, track)
    else:
        await complications.prompt(scene, track)
