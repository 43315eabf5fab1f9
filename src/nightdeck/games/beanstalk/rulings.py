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
_SINGLE = table("rulings", Ruling) | _OF_TALENTS
_PUBLISHED = Ruling(
    "Where this book differs from the published Genesys rules, which does the table follow?",
    {"book": "This book.", "published": "Published Genesys, in every ruling that has its reading."},
    [id for id, ruling in _SINGLE.items() if "published" in ruling.others],
)
_TALENT_TEXTS = Ruling(
    "Which text holds for the talents that were published otherwise?",
    {"book": "This book's.", "published": "The published one. Each can be switched by itself too."},
    list(_OF_TALENTS),
)
RULINGS = {"published": _PUBLISHED, "talent-texts": _TALENT_TEXTS} | _SINGLE
