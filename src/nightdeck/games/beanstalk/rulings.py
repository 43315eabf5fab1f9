"""The rulings: those in `data/rulings`, and one for each talent that was published otherwise."""

from nightdeck.engine.rulings import Ruling
from nightdeck.games.beanstalk.catalog import TALENTS, table

_OF_TALENTS = {
    f"talent-{id}": Ruling(
        f"What does {talent.name} do?", {"book": talent.summary, "published": talent.published}
    )
    for id, talent in TALENTS.items()
    if talent.published
}
RULINGS = table("rulings", Ruling) | _OF_TALENTS
