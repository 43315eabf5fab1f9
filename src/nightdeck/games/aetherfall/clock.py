"""The one clock. It drives every zone's decay, every running device and every timed effect."""

from collections import defaultdict

from nightdeck.games.aetherfall import zones
from nightdeck.games.aetherfall.characters import Character, Device
from nightdeck.games.aetherfall.sight import tell_of
from nightdeck.games.aetherfall.state import COUNTS_A_MINUTE, Scene, Zone

Running = list[tuple[Character, Device]]
"""The devices that are on, each with its owner."""


def zone_of(scene: Scene, owner: Character, device: Device) -> Zone:
    return scene.zones[device.set_up_in or owner.zone]


def advance(scene: Scene, counts: int) -> None:
    """Time passes in stretches, each ending where a device stops."""
    for character in scene.characters.values():
        if character.effects:
            _count_down(scene, character, counts)
    while counts > 0:
        running = _running(scene)
        stretch = min([counts, *(_runs_for(device, counts) for _, device in running)])
        _pulse_and_decay(scene, running, stretch)
        for owner, device in running:
            _run(scene, owner, device, stretch)
        scene.clock += stretch
        counts -= stretch


def _count_down(scene: Scene, character: Character, counts: int) -> None:
    for name, left in list(character.effects.items()):
        if left is not None:
            character.effects[name] = left - counts
            if left <= counts:
                wear_off(scene, character, name)


def wear_off(scene: Scene, character: Character, name: str) -> None:
    del character.effects[name]
    tell_of(scene, character, lambda: f"{character.name}: {name} wears off.")


def _running(scene: Scene) -> Running:
    devices = ((owner, it) for owner in scene.characters.values() for it in owner.devices.values())
    return [(owner, device) for owner, device in devices if device.ran is not None]


def _pulse_and_decay(scene: Scene, running: Running, counts: int) -> None:
    held = {zone_of(scene, *each).id for each in running if _holds(scene, each[1])}
    free = [zone for zone in scene.zones.values() if zone.id not in held]
    now = 0
    for count, pulses in [*sorted(_pulses(scene, running, counts).items()), (counts, [])]:
        for zone in free:
            if zone.accumulation:
                _decay(scene, zone, count - now)
        for zone, points in pulses:
            _drift(scene, zone, points)
        now = count


def _pulses(scene: Scene, running: Running, counts: int) -> dict[int, list[tuple[Zone, int]]]:
    """Those of a stretch, by how far into it they come. Each device notes its last.

    One comes as a minute is begun, so five whole minutes hold five (ruling decay-running).
    """
    pulses = defaultdict(list)
    fighting = scene.track and not scene.track.quarry
    for owner, device in running:
        ran = device.ran or 0
        period = device.combat_pulse if fighting and device.combat_pulse else COUNTS_A_MINUTE
        pulse = zone_of(scene, owner, device), 0 if _is_steady(scene, device) else -device.galvanic
        for count in range(max(0, device.pulsed_at + period - ran), counts, period):
            pulses[count].append(pulse)
            device.pulsed_at = ran + count
    return pulses


def _is_steady(scene: Scene, device: Device) -> bool:
    return device.contains and scene.switched("cage-field")


def _holds(scene: Scene, device: Device) -> bool:
    """Whether it keeps its zone from decaying."""
    return device.galvanic > 0 and (
        _is_steady(scene, device) or not scene.switched("decay-running")
    )


def _lifetime(device: Device) -> int | None:
    limits = [minutes for minutes in (device.minutes, device.fails_after) if minutes]
    return COUNTS_A_MINUTE * min(limits) if limits else None


def _runs_for(device: Device, counts: int) -> int:
    lifetime = _lifetime(device)
    return counts if lifetime is None else max(0, lifetime - (device.ran or 0))


def _decay(scene: Scene, zone: Zone, counts: int) -> None:
    minutes, zone.decaying = divmod(zone.decaying + counts, COUNTS_A_MINUTE)
    points = min(minutes, abs(zone.accumulation))
    _drift(scene, zone, -points if zone.accumulation > 0 else points)


def _drift(scene: Scene, zone: Zone, points: int) -> None:
    """Only on the track is each point worth telling."""
    if scene.track:
        zones.shift(scene, zone, points)
    else:
        zones.accumulate(zone, points)


def _run(scene: Scene, owner: Character, device: Device, counts: int) -> None:
    device.ran = (device.ran or 0) + counts
    lifetime = _lifetime(device)
    if lifetime is not None and device.ran >= lifetime:
        device.ran = None
        failed = lifetime == COUNTS_A_MINUTE * device.fails_after
        tell_of(
            scene, owner, lambda: f"The {device.name} {'gives way' if failed else 'runs down'}."
        )


def wait(scene: Scene, minutes: int) -> None:
    before = {id: zone.net for id, zone in scene.zones.items()}
    advance(scene, minutes * COUNTS_A_MINUTE)
    for id, zone in scene.zones.items():
        if zone.net != before[id]:
            zones.announce(scene, zone)
