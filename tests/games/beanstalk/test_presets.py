from nightdeck.games.beanstalk import pool
from nightdeck.games.beanstalk.game import GAME
from tests.games.beanstalk.tables import attack_pool, fight, pc, rival, scene

ARMORED = rival(armor="concealed-buckyweave")


def test_one_preset_switches_a_table_to_the_published_readings():
    table = fight(pc(), ARMORED)
    assert attack_pool(table) == pool("2a1c1d")

    table.gm.act("switch_ruling", ruling="published", reading="published")
    assert attack_pool(table) == pool("2a2d1s")
    for id, ruling in GAME.rulings.items():
        wanted = "published" if "published" in ruling.readings else ruling.default
        assert (id, table.gm.readings[id]) == (id, wanted)

    table.gm.act("switch_ruling", ruling="published", reading="book")
    assert table.gm.readings == {id: ruling.default for id, ruling in GAME.rulings.items()}


def test_one_ruling_can_be_switched_back_and_then_the_preset_is_off():
    table = scene(rulings=["published", "vicious=rating"])
    readings = table.gm.readings
    assert (readings["published"], readings["vicious"]) == ("book", "rating")
    assert readings["blast"] == readings["talent-texts"] == "published"


def test_the_talent_texts_switch_nothing_but_talents():
    switched = scene(rulings=["talent-texts"]).state.rulings
    assert switched
    assert all(id.startswith("talent-") for id in switched)
