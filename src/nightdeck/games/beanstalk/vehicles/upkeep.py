"""What happens to vehicles as turns, rounds, encounters and days go by."""

from nightdeck.games.beanstalk.state import Character, Scene


async def begin_turn(scene: Scene, character: Character) -> None:
    pass


async def end_turn(scene: Scene, character: Character) -> None:
    pass


def tick(scene: Scene, of: str) -> None:
    pass


async def end_round(scene: Scene) -> None:
    pass


def end_encounter(scene: Scene) -> None:
    pass


def pass_days(scene: Scene, days: int) -> None:
    pass


def settle(scene: Scene) -> None:
    pass


def carry_over(old: Scene, new: Scene) -> None:
    pass
