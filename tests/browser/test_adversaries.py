"""The GM's Adversaries screen."""


def test_the_gm_designs_an_adversary_mid_fight_and_brings_it_in(gm, sit, fight):
    kade = sit("Kade")
    gm.open("Add an adversary")
    gm.open("Design")
    for choice in ("Nemesis", "Skilled Warrior", "Sniper", "Basic Ranged Warrior"):
        gm.open(choice, "#bench")
    gm.page.get_by_label("Name").fill("Longshot")
    gm.sees("Longshot", "#draft")
    gm.sees("C 6", "#draft")
    gm.sees("Ranged (Heavy) 5", "#draft")
    gm.tap("Add", "#draft")

    gm.sees("Longshot", "#cast")
    kade.sees("Long Gun", "#card-longshot")
    assert "Stealth 4" not in kade.page.content()

    gm.page.set_viewport_size({"width": 360, "height": 740})
    gm.open("Ready")
    gm.page.get_by_label("Search").fill("longsh")
    gm.sees("1 found")
    gm.tap("Add Longshot")
    kade.sees("Longshot 2", "#zones")
    assert not gm.is_too_wide()
