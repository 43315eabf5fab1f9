"""What XP buys, by the book's own examples."""

import pytest

from nightdeck.errors import BadInput
from tests.games.beanstalk.forge.drafts import (
    ada,
    bench,
    buys,
    draft,
    empty,
    finalized,
    problems,
    refused,
    step,
    takes,
)
from tests.games.beanstalk.tables import derived, fight, pc, rival, scene

TIER_1 = ("quick-draw", "jump-up", "swift", "duelist", "forager")
TIER_2 = ("berserk", "big-guns", "lucky-strike", "dual-wielder")
TIER_3 = ("dumb-luck", "eagle-eyes", "nimble")
TIER_4 = ("deadeye", "elementary")


def test_a_career_rank_costs_five_times_its_number_and_another_five_more():
    table = finalized()

    assert buys(table, "raise_skill", *["gunnery"] * 5) == [5, 10, 15, 20, 25]
    assert buys(table, "raise_skill", "charm", "charm") == [10, 15]
    assert "rank 5 at most" in refused(table, "raise_skill", id="gunnery")


def test_a_free_rank_is_a_floor_and_a_new_character_stops_at_rank_two():
    table = draft()

    assert buys(table, "raise_skill", "melee") == [10]
    assert "once the character is finalized" in refused(table, "raise_skill", id="melee")


def test_a_characteristic_costs_ten_times_its_new_rating_up_to_five():
    table = draft("natural")

    assert buys(table, "raise_characteristic", *["willpower"] * 3) == [30, 40, 50]
    assert derived(table, "ada", "strain_threshold") == 15
    assert "5 at most" in refused(table, "raise_characteristic", id="willpower")


def test_exactly_the_last_xp_can_be_spent_and_no_more():
    table = draft()
    buys(table, "raise_characteristic", "brawn", "brawn", "agility", "agility", "cunning")
    takes(table, "grit")
    assert "10 XP, which is 5 more than is left" in refused(table, "raise_skill", id="melee")
    takes(table, "swift")
    step(table, "finalize")

    assert (bench(table).spent, bench(table).left, bench(table).draft) == (170, 0, False)


def test_nothing_is_bought_before_an_archetype_brings_xp():
    assert "Choose one first" in refused(draft(None), "raise_skill", id="melee")


def test_two_tier_one_talents_allow_one_of_tier_two():
    table = draft()
    assert takes(table, "swift") == [5]
    assert "Take 1 more in tier 1" in refused(table, "take_talent", id="berserk")
    assert takes(table, "forager", "berserk") == [5, 10]
    assert "Take 1 more in tier 1" in refused(table, "take_talent", id="big-guns")


def test_four_of_tier_one_allow_three_two_and_one_above():
    table = draft()
    takes(table, *TIER_1[:4], *TIER_2[:3], *TIER_3[:2], TIER_4[0])

    for id in (TIER_2[3], TIER_3[2], TIER_4[1], "dedication"):
        assert "pyramid" in refused(table, "take_talent", id=id)


def test_a_ranked_talent_climbs_a_tier_with_each_rank_and_stays_at_five():
    table = finalized(500)
    takes(table, *TIER_1, *TIER_2, *TIER_3, *TIER_4)

    assert takes(table, *["grit"] * 6) == [5, 10, 15, 20, 25, 25]
    assert [filled for filled, _ in bench(table).pyramid.values()] == [6, 5, 4, 3, 2]


def test_the_next_rank_is_listed_under_take_in_the_next_tier():
    table = draft()
    takes(table, "grit")

    def listed(tier):
        return [(row.name, row.held) for row in bench(table).talents(tier) if row.talent == "grit"]

    assert [listed(tier) for tier in (1, 2, 3)] == [[("Grit 1", True)], [("Grit 2", False)], []]


def test_an_unranked_talent_is_taken_once_and_an_ability_never():
    table = draft()
    takes(table, "swift")

    assert "taken once" in refused(table, "take_talent", id="swift")
    assert "The GM can grant it" in refused(table, "take_talent", id="underestimated")


def test_a_talent_needs_the_one_that_it_builds_on():
    table = draft()
    takes(table, *TIER_1[:3], *TIER_2[:2])
    assert "builds on Parry" in refused(table, "take_talent", id="parry-improved")

    assert takes(table, "parry", "parry-improved") == [5, 15]


@pytest.mark.parametrize(("rulings", "cost"), [([], 20), (["rhetoric-tier"], 15)])
def test_the_price_follows_the_tables_reading_of_a_tier(rulings, cost):
    table = draft(table=empty(rulings))
    takes(table, *TIER_1, *TIER_2[:3], "inspiring-rhetoric", *TIER_3[:2])

    assert takes(table, "inspiring-rhetoric-improved") == [cost]


def test_any_purchase_can_be_taken_back_in_a_draft():
    table = draft()
    before = table.copy().state
    bought = {"characteristic": "brawn", "skill": "charm", "talent": "knack-for-it"}
    for action, id in zip(
        ("raise_characteristic", "raise_skill", "take_talent"), bought.values(), strict=True
    ):
        step(table, action, id=id)
    step(table, "choose_with_talent", talent="knack-for-it", pick="charm")
    for trait, id in bought.items():
        step(table, "take_back", trait=trait, id=id)

    assert table.state == before
    with pytest.raises(BadInput, match="bought with XP"):
        step(table, "take_back", id="melee")


def test_what_rested_on_a_talent_stays_when_that_is_taken_back_and_bars_finalizing():
    table = draft()
    takes(table, "swift", "defensive-sysops", "defensive-sysops-improved")
    step(table, "take_back", trait="talent", id="defensive-sysops")

    assert "defensive-sysops-improved" in ada(table).talents
    assert "Take 1 more in tier 1" in refused(table, "finalize")
    assert "builds on Defensive Sysops" in refused(table, "finalize")


def test_after_finalizing_only_the_gm_can_let_a_purchase_go():
    table = finalized()
    buys(table, "raise_skill", "charm")
    assert "stays spent" in refused(table, "take_back", id="charm")
    table.gm.allow("ada")

    assert (bench(table).left, ada(table).skills.get("charm")) == (170, None)


def test_an_award_to_a_finalized_character_is_earned_and_characteristics_stay_locked():
    table = finalized()
    table.gm.act("award_xp")

    assert (ada(table).build.earned_xp, bench(table).total) == (20, 190)
    assert "Dedication" in refused(table, "raise_characteristic", id="brawn")


def test_dedication_raises_a_characteristic_and_soak_but_no_threshold():
    table = finalized(100)
    takes(table, *TIER_1, *TIER_2, *TIER_3, *TIER_4, "dedication")
    step(table, "choose_with_talent", talent="dedication", pick="brawn")

    assert bench(table).sheet.characteristics["brawn"] == 4
    assert (derived(table, "ada", "soak"), derived(table, "ada", "wound_threshold")) == (4, 14)
    assert "stands" in refused(table, "choose_with_talent", talent="dedication", pick="agility")


@pytest.mark.parametrize(("start", "spent"), [(draft, 5 + 5 + 10), (finalized, 10 + 5 + 10)])
def test_a_career_skill_from_a_talent_cheapens_earlier_ranks_only_in_a_draft(start, spent):
    table = start()
    buys(table, "raise_skill", "negotiation")
    takes(table, "corporate-drone")
    assert "Corporate Drone waits for 1 choice" in problems(table)
    step(table, "choose_with_talent", talent="corporate-drone", pick="negotiation")
    buys(table, "raise_skill", "negotiation")

    assert bench(table).spent == spent


def test_knack_for_it_takes_one_skill_and_then_two_more_none_of_them_for_combat():
    table = draft()
    takes(table, "swift", "knack-for-it", "knack-for-it")
    with pytest.raises(BadInput, match="melee"):
        step(table, "choose_with_talent", talent="knack-for-it", pick="melee")
    for place, pick in enumerate(["cool", "charm", "stealth"]):
        assert "waits" in refused(table, "finalize")
        step(table, "choose_with_talent", talent="knack-for-it", pick=pick, place=place)
    assert "differ" in refused(table, "choose_with_talent", talent="knack-for-it", pick="charm")

    step(table, "take_back", trait="talent", id="knack-for-it")
    assert ada(table).chosen == {"knack-for-it": ["cool"]}


def test_a_program_is_chosen_from_those_on_the_shopping_list():
    table = draft()
    takes(table, "custom-code")
    assert "waits" not in problems(table)
    for item in ("pad", "garrote"):
        step(table, "pack", item=item)
    step(table, "choose_with_talent", talent="custom-code", pick="garrote")

    assert ada(table).chosen == {"custom-code": ["garrote"]}


def test_a_ready_made_character_earns_and_spends_xp_and_can_name_a_career_once():
    table = scene(pc("Ada", skills={"melee": 2}, talents={"grit": 1, "swift": 1}))
    assert "Earn more first" in refused(table, "raise_skill", id="melee")
    table.gm.act("award_xp", amount=25)
    step(table, "choose_career", career="soldier")

    assert buys(table, "raise_skill", "melee") + takes(table, "grit") == [15, 10]
    assert (ada(table).skills, derived(table, "ada", "strain_threshold")) == ({"melee": 3}, 14)
    assert "for life" in refused(table, "choose_career", career="tech")


def test_earned_xp_waits_for_the_end_of_a_fight():
    table = fight(pc("Ada"), rival())
    table.gm.act("award_xp")

    assert "between encounters" in refused(table, "take_talent", id="toughened")


def test_a_talent_of_the_gms_own_makes_the_choice_of_the_one_that_it_is_like():
    table = draft()
    table.gm.act("add_entry", kind="talent", name="Old Hand", like="union-member")
    takes(table, "old-hand")
    assert "Old Hand waits" in problems(table)
    step(table, "choose_with_talent", talent="union-member", pick="mechanics")

    assert buys(table, "raise_skill", "mechanics") == [5]


def test_the_gms_own_talents_skills_and_gear_are_bought_like_the_books():
    table = draft()
    own = {"talent": "toughened", "skill": "charm", "weapon": "pistol"}
    for (kind, like), name in zip(own.items(), ("Leathery", "Oratory", "Zip Gun"), strict=True):
        table.gm.act("add_entry", kind=kind, name=name, like=like)

    assert "Leathery" in [row.name for row in bench(table).talents(1)]
    assert "Oratory" in [row.name for row in bench(table).skills["social"]]
    assert "Zip Gun" in [row.name for row in bench(table).wares("guns")]
    assert takes(table, "leathery") + buys(table, "raise_skill", "oratory") == [5, 10]
    assert derived(table, "ada", "wound_threshold") == 16


@pytest.mark.parametrize(
    ("action", "missing"),
    [
        ("raise_skill", "no skill is named"),
        ("take_talent", "no talent is named"),
        ("choose_archetype", "no archetype is named; choose from natural, bioroid"),
        ("pack", "no item is named"),
    ],
)
def test_a_step_sent_blank_says_what_is_missing(action, missing):
    with pytest.raises(BadInput, match=missing):
        step(draft(), action)


def test_a_choice_that_the_talent_does_not_allow_is_still_there_to_be_made():
    table = scene(pc(talents={"knack-for-it": 1}, chosen={"knack-for-it": ["gunnery"]}), rival())
    assert [p.text for p in bench(table, "kade").problems] == ["Knack for It waits for 1 choice."]

    table.seat("kade").act("choose_with_talent", talent="knack-for-it", pick="stealth")

    assert table.state.characters["kade"].chosen == {"knack-for-it": ["stealth"]}
