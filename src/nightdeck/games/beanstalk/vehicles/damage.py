"""Hull trauma and system strain: suffering them, bracing against them, and mending them."""

from nightdeck.engine.events import tell
from nightdeck.engine.requests import Option, ask
from nightdeck.games.beanstalk.counts import raised
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.vehicles.state import Vehicle
from nightdeck.games.beanstalk.vehicles.stats import aboard, known_crew, pilot_of, witnesses


def suffer_strain(scene: Scene, vehicle: Vehicle, amount: int, cause: str) -> None:
    if amount <= 0:
        return
    was_disabled, vehicle.strain = vehicle.disabled, raised(vehicle.strain, amount)
    tell(
        vehicle.insiders,
        lambda: (
            f"{vehicle.name} suffers {amount} system strain ({cause}): "
            f"{vehicle.strain} of {vehicle.strain_threshold}."
        ),
    )
    if vehicle.disabled and not was_disabled:
        tell(witnesses(scene, vehicle), lambda: f"{vehicle.name} is disabled: its systems fail.")


def suffer_hull(scene: Scene, vehicle: Vehicle, amount: int, cause: str) -> bool:
    """True if it brings a Critical Hit, which the caller must inflict."""
    was_over = vehicle.hull > vehicle.hull_threshold
    vehicle.hull = raised(vehicle.hull, amount)
    tell(
        vehicle.insiders,
        lambda: (
            f"{vehicle.name} suffers {amount} hull trauma ({cause}): "
            f"{vehicle.hull} of {vehicle.hull_threshold}."
        ),
        others=lambda: f"{vehicle.name} is damaged.",
    )
    if was_over or vehicle.hull <= vehicle.hull_threshold:
        return False
    crew = known_crew(scene, vehicle)
    if crew and all(character.kind == "minions" for character in crew):
        destroy(scene, vehicle)
        return False
    tell(witnesses(scene, vehicle), lambda: f"{vehicle.name} is disabled: its hull gives way.")
    return True


def destroy(scene: Scene, vehicle: Vehicle) -> None:
    """Minions go with it. What becomes of anyone else aboard is for the GM."""
    tell(witnesses(scene, vehicle), lambda: f"{vehicle.name} is destroyed.")
    for character in aboard(scene, vehicle):
        if character.kind == "minions":
            character.members = 0
    vehicle.destroyed, vehicle.speed, vehicle.burning = True, 0, False
    vehicle.crew, vehicle.marks = {}, []


async def brace(scene: Scene, vehicle: Vehicle, most: int, question: str, each: int) -> int:
    """How much a braced pilot takes off a number, at `each` for a point of system strain."""
    pilot, most = pilot_of(scene, vehicle), min(most, vehicle.silhouette)
    if not (pilot and most > 0 and vehicle.mark("braced")):
        return 0
    options = [
        Option(str(n), f"Brace: take off {n * each}", f"{n} system strain")
        for n in range(most, 0, -1)
    ]
    strain = int((await ask(pilot, "brace", question, [*options, Option("0", "Take it all")])).id)
    suffer_strain(scene, vehicle, strain, "Brace for Impact")
    return strain * each


def mend_strain(vehicle: Vehicle, amount: int, cause: str) -> None:
    mended = min(amount, vehicle.strain)
    vehicle.strain -= mended
    tell(vehicle.insiders, lambda: f"{vehicle.name} recovers {mended} system strain ({cause}).")


def mend_hull(vehicle: Vehicle, amount: int, cause: str) -> None:
    mended = min(amount, vehicle.hull)
    vehicle.hull -= mended
    tell(vehicle.insiders, lambda: f"{vehicle.name} is rid of {mended} hull trauma ({cause}).")
