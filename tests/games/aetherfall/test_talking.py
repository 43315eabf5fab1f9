import pytest

from nightdeck.errors import Objection
from tests.games.aetherfall.tables import asked, chances, rolls, scene, told

TALKER = {"targets": dict.fromkeys(("etiquette", "persuasion", "deception", "intimidation"), 54)}


def talk(skill, *rulings, disposition="neutral", resists=None, **arguments):
    finch = {"disposition": disposition, "targets": resists or {}}
    table = scene(*rulings, kael=TALKER, finch=finch)
    action = "intimidate" if skill == "intimidation" else "influence"
    table.seat("kael").act(action, skill=skill, **arguments)
    return table


def finch(table):
    return table.seat("kael").view.cards["finch"]


def test_by_default_the_dockmasters_etiquette_fails():
    table = talk("etiquette", disposition="unfriendly")
    rolls(table, 41)
    assert "41 against 39, failure" in told(table)
    assert asked(table) == "What comes of Kael's failure?"
    assert finch(table).disposition == "unfriendly"


@pytest.mark.parametrize(
    ("skill", "arguments", "target"),
    [
        ("persuasion", {"roleplay": "compelling"}, 64),
        ("persuasion", {"roleplay": "tone-deaf", "points": -20, "disposition": "allied"}, 64),
        ("intimidation", {"wrong_context": -15, "disposition": "hostile"}, 9),
    ],
)
def test_modifiers_add_up(skill, arguments, target):
    assert chances(talk(skill, **arguments))["Success"] == target


@pytest.mark.parametrize(
    ("arguments", "refusal"),
    [
        ({"roleplay": "compelling", "points": 25}, "10 to 20"),
        ({"wrong_context": -5}, "-20 to -10"),
        ({"unopposed": True}, "Only the GM"),
    ],
)
def test_what_only_the_gm_can_allow(arguments, refusal):
    with pytest.raises(Objection, match=refusal):
        talk("intimidation", **arguments)


@pytest.mark.parametrize(
    ("skill", "before", "dice", "after"),
    [
        ("etiquette", "neutral", [10], "friendly"),
        ("deception", "friendly", [90, 10], "unfriendly"),
        ("deception", "unfriendly", [90, 10], "hostile"),
        ("persuasion", "allied", [99], "unfriendly"),
    ],
)
def test_a_shift_is_offered_or_automatic(skill, before, dice, after):
    offered = talk(skill, disposition=before, resists={"empathy": 40})
    automatic = talk(skill, "disposition-shift", disposition=before, resists={"empathy": 40})
    for table in offered, automatic:
        rolls(table, *dice)
    assert (finch(offered).disposition, finch(automatic).disposition) == (before, after)
    offered.gm.chooses("shift")
    assert finch(offered).disposition == after


@pytest.mark.parametrize(
    ("skill", "before", "dice"),
    [("persuasion", "hostile", [99]), ("deception", "neutral", [99, 99])],
)
def test_no_shift_for_somebody_already_worse_or_for_a_lie_that_is_not_caught(skill, before, dice):
    table = talk(skill, "disposition-shift", disposition=before, resists={"empathy": 40})
    rolls(table, *dice)
    assert finch(table).disposition == before


@pytest.mark.parametrize(("resisting", "tags"), [(31, ["Neutral", "Cowed"]), (30, ["Neutral"])])
def test_the_larger_margin_wins_and_a_tie_holds(resisting, tags):
    table = talk("intimidation", resists={"resolve": 40})
    rolls(table, 44, resisting)
    assert [tag.name for tag in finch(table).tags] == tags
    assert "against 40" not in told(table, "kael")


@pytest.mark.parametrize(("roll", "verdict"), [(23, "is convinced"), (24, "needs a margin of 31")])
def test_a_large_request_needs_a_large_margin(roll, verdict):
    table = talk("persuasion", request="large")
    rolls(table, roll)
    assert verdict in told(table, "kael")


def test_only_the_gms_odds_count_the_npcs_roll():
    table = scene(kael={"targets": {"deception": 60}}, finch={"targets": {"empathy": 40}})

    def success(seat):
        offers = table.seat(seat).offers("kael")
        lie = next(offer for offer in offers if offer.targets.get("skill") == "deception")
        return 10_000 * lie.check.chances[0][1]

    assert (success("kael"), success("gm")) == (6000, 5180)


def test_an_npc_remembers_the_party_scenes_later():
    table = scene()
    table.gm.act("set_disposition", npc="finch", disposition="allied")
    table.gm.next_scene(scene(npcs=[]).state)
    table.gm.next_scene(scene().state)
    assert finch(table).disposition == "allied"


def test_a_social_skill_of_the_gms_own_works_like_its_model():
    own = {"skill": [{"name": "Haggling", "like": "persuasion"}]}
    finch = {"disposition": "friendly", "targets": {"resolve": 40}}
    table = scene(own=own, kael={"skills": {"haggling": 2}}, finch=finch)
    table.seat("kael").act("influence", skill="haggling")
    assert chances(table)["Success"] == 50 + 15
    rolls(table, 30, 90)
    assert "Convinced" in [tag.name for tag in table.gm.view.cards["finch"].tags]
