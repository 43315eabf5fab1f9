"""Failing forward: a failure changes the situation, and the table keeps what the GM says it is."""

from nightdeck.engine.requests import Option, ask
from nightdeck.engine.state import THE_GM
from nightdeck.games.aetherfall.catalog import CONSEQUENCES
from nightdeck.games.aetherfall.characters import Character
from nightdeck.games.aetherfall.sight import tell_of
from nightdeck.games.aetherfall.state import Scene

MOST_KEPT, LONGEST = 20, 300


async def fail_forward(scene: Scene, character: Character) -> None:
    options = [
        *(Option(id, entry.name) for id, entry in CONSEQUENCES.items()),
        Option("other", "Something else", takes_note=True),
        Option("decline", "Leave it unwritten"),
    ]
    chosen = await ask(THE_GM, "consequence", f"What comes of {character.name}'s failure?", options)
    text = CONSEQUENCES[chosen.id].summary if chosen.id in CONSEQUENCES else chosen.note
    if text:
        line = f"{character.name}: {text}"[:LONGEST]
        scene.consequences = [*scene.consequences, line][-MOST_KEPT:]
        tell_of(scene, character, lambda: f"A consequence for {line}")
