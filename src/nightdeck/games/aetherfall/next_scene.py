"""What outlives a scene."""

from collections.abc import Collection

from nightdeck.errors import BadInput
from nightdeck.games.aetherfall import zones
from nightdeck.games.aetherfall.characters import Character
from nightdeck.games.aetherfall.consequences import MOST_KEPT
from nightdeck.games.aetherfall.state import Runner, Scene, Society, Track
from nightdeck.names import slug


def carry_over(old: Scene, new: Scene) -> None:
    """The party and its Society take the place of the scenario's."""
    new.night = old.night
    _remember(old, new)
    _recast(new, old.party() or new.party())
    if old.party() or old.society != Society():
        new.society = old.society
    new.consequences = [*dict.fromkeys([*old.consequences, *new.consequences])][-MOST_KEPT:]
    new.all_dice_wait = old.all_dice_wait
    new.balance_shown &= old.balance_shown


def _remember(old: Scene, new: Scene) -> None:
    """An NPC whom the party has met feels about them as before."""
    met = (npc for npc in old.characters.values() if not (npc.player or npc.secret))
    new.acquaintances = old.acquaintances | {slug(npc.name): npc.disposition for npc in met}
    for npc in new.characters.values():
        if not npc.player:
            npc.disposition = new.acquaintances.get(slug(npc.name), npc.disposition)


def _recast(scene: Scene, party: list[Character]) -> None:
    """Each stands where the scenario has their namesake, or else its first character."""
    npcs = {id: npc for id, npc in scene.characters.items() if not npc.player}
    if clash := next((member for member in party if member.id in npcs), None):
        raise BadInput(f"the new scene has an NPC called {clash.name!r}")
    roles = {role.id: role for role in scene.party()}
    first = next((role for role in scene.party() if scene.runner(role.id)), scene.party()[0])
    played = {member.id: roles.get(member.id, first) for member in party}
    for zone in scene.zones.values():
        zone.entered_on = 0
    for member in party:
        role = played[member.id]
        zones.place(scene, member, scene.zones[role.zone])
        member.vehicle = role.vehicle
        if member is not role:
            for device in member.devices.values():
                device.put_away()
    scene.characters = {member.id: member for member in party} | npcs
    if scene.track:
        _line_up(scene.track, played, npcs)


def _line_up(track: Track, played: dict[str, Character], npcs: Collection[str]) -> None:
    """If that would leave the party's side empty, everybody is on the track."""
    band = next(runner.band for runner in track.runners.values() if runner.side == "party")
    others = {id: runner for id, runner in track.runners.items() if id in npcs}
    running = [id for id, role in played.items() if role.id in track.runners]
    if not (running or any(runner.side == "party" for runner in others.values())):
        running = list(played)
    track.runners = {id: Runner(id, "party", band) for id in running} | others
