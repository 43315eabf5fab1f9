"""Cybersteel, as the engine knows it."""

from nightdeck.content.data import load_table
from nightdeck.engine.game import Book
from nightdeck.engine.rulings import Ruling
from nightdeck.games.cybersteel.loose import PlainPower, PlainSave, PlainSkill

GAME = Book(
    id="cybersteel",
    title="Cybersteel",
    plain_check={"power": PlainPower, "skill": PlainSkill, "save": PlainSave},
    rulings=load_table("nightdeck.games.cybersteel", "rulings", Ruling),
)
