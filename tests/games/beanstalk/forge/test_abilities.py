"""The archetypes' abilities."""

from itertools import permutations

from nightdeck.games.beanstalk import Pool
from tests.games.beanstalk.forge.drafts import draft, step
from tests.games.beanstalk.tables import (
    allowed,
    brawl,
    chooses,
    derived,
    does,
    fight,
    heard,
    options,
    pc,
    refusal,
    rival,
    rolls,
    scene,
    the,
    waiting_pool,
)


def pools(table):
    return table.state.story_points.party, table.state.story_points.opposition


def test_natural_luck_takes_a_story_point_from_the_gm_once_a_session():
    table = scene(pc(talents={"natural-luck": 1}))
    does(table, "kade", "natural_luck")
    assert pools(table) == (2, 0)
    assert not allowed(table, "kade", "natural_luck")

    table.gm.act("new_session")
    table.gm.edit("story_points.opposition", 0)
    assert "no Story Point to take" in refusal(table, "kade", "natural_luck")


def test_artificial_body_needs_repair_patches_and_pays_no_strain_for_implants():
    table = draft("bioroid")
    for item in ("cybereyes", "slap-patch"):
        step(table, "pack", item=item)
    step(table, "finalize")
    table.gm.edit("characters.ada.wounds", 3)

    assert derived(table, "ada", "strain_threshold") == 8 + 1
    assert "repair" in refusal(table, "ada", "painkiller")


def test_underestimated_adds_an_advantage_to_opposed_checks_alone():
    table = scene(pc(talents={"underestimated": 1}), rival())

    def parts(**check):
        return {part.source: part.effect for part in table.gm.preview(who="kade", **check).parts}

    assert parts(skill="charm", against="guard")["Underestimated"] == "+1 Advantage"
    assert "Underestimated" not in parts(skill="charm")


def test_integrated_systems_heals_a_strain_for_each_implant_for_a_story_point():
    gear = {"cybereyes": 1, "neuroport": 1, "hardened-organs": 1}
    table = scene(pc(talents={"integrated-systems": 1}, gear=gear, strain=5))
    does(table, "kade", "integrated_systems")

    assert (the(table, "kade").strain, pools(table)) == (3, (0, 2))
    assert not allowed(table, "kade", "integrated_systems")


def test_tailored_genes_adds_resilience_in_success_to_a_check_that_a_g_mod_serves():
    kade = pc(talents={"tailored-genes": 1}, skills={"resilience": 2}, gear={"dense-muscle": 1})
    shooting = fight(kade, rival())
    does(shooting, "kade", "attack", weapon="pistol")
    assert "tailored-genes" not in options(shooting.gm)

    table = brawl(kade | {"weapons": ["monoblade"]})
    does(table, "kade", "attack", weapon="monoblade")
    table.seat("kade").chooses("tailored-genes")
    rolls(table, "nothing")
    # Brawn 3, +1 for the blade and 2 Success, against soak 2 with Pierce 2.
    assert (the(table, "guard").wounds, pools(table)) == (6, (0, 2))


def loonie_shoots():
    table = fight(pc(talents={"loonie-resourcefulness": 1}), rival())
    does(table, "kade", "attack", weapon="pistol")
    return table


def test_loonie_resourcefulness_rerolls_two_of_the_dice_that_fell():
    table = loonie_shoots()
    table.gm.rolls(ability=["success", "blank"], difficulty=["failure failure", "blank"])
    table.gm.chooses("loonie-resourcefulness")
    assert len(options(table.gm)) == 4
    for die in ("difficulty-failure-failure", "ability-blank"):
        table.gm.chooses(die)
    assert waiting_pool(table) == Pool(ability=1, difficulty=1)
    table.gm.rolls(ability=["success success"], difficulty=["failure"])
    chooses(table)

    assert (the(table, "guard").wounds, pools(table)) == (6 + 2 - 2, (0, 2))


def test_loonie_resourcefulness_asks_what_a_real_die_showed_and_can_stop_at_one():
    table = loonie_shoots()
    table.gm.rolls("1 threat")
    for choice in ("loonie-resourcefulness", "difficulty-failure-threat", "done"):
        table.gm.chooses(choice)
    rolls(table, "nothing")

    assert "now stands at 1 Success." in heard(table.gm)
    assert the(table, "guard").wounds == 5


def test_loonie_resourcefulness_is_not_offered_after_a_clean_pass():
    table = loonie_shoots()
    table.gm.rolls("1 success")

    assert "loonie-resourcefulness" not in options(table.gm)


def test_at_home_in_zero_g_is_shown_beside_checks_of_movement():
    table = scene(pc(talents={"at-home-in-zero-g": 1}))

    assert "Zero-G" in table.gm.preview(who="kade", skill="coordination").reminders[0]
    assert table.gm.preview(who="kade", skill="charm").reminders == []


def test_loonie_resourcefulness_and_tailored_genes_reach_a_loose_check():
    talents = {"loonie-resourcefulness": 1, "tailored-genes": 1}
    table = scene(pc(talents=talents, skills={"resilience": 2}, gear={"dense-muscle": 1}))
    kade = table.seat("kade")

    assert kade.could_bear(skill="charm") == "Loonie Resourcefulness and a Story Point"
    assert kade.could_bear(skill="athletics").startswith("Loonie Resourcefulness, Tailored Genes")


def test_one_story_point_does_not_pay_for_both_tailored_genes_and_an_upgrade():
    kade = pc(talents={"tailored-genes": 1}, skills={"resilience": 2}, gear={"dense-muscle": 1})
    for first, second in permutations(["tailored-genes", "upgrade-ability"]):
        seat = scene(kade).seat("kade")
        seat.check_as_action(skill="athletics")

        seat.chooses(first)

        assert second not in options(seat)
