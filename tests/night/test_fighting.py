"""The run and the firefight."""

import re

import pytest
from playwright.sync_api import expect

import nightdeck
from nightdeck.errors import BadInput, Objection
from nightdeck.names import slug
from tests.contract.seats import seat_bytes
from tests.games.cybersteel import specialists
from tests.games.cybersteel import tables as cybersteel
from tests.night.games import (
    BEANSTALK,
    CYBERDIVING,
    CYBERSPACE,
    CYBERSTEEL,
    each_of,
    every_game,
    play_until,
    told,
)

SHARPSHOOTER = {"adversary": "sharpshooter"}


def firefight(up=""):
    """Round 1 of the Beanstalk scene, with the players' slots first, and one of them taken."""
    table = BEANSTALK.ready()
    table.gm.act("roll_initiative")
    while table.gm.prompts:
        prompt = table.gm.prompts[0]
        table.gm.rolls("1 failure" if prompt.seat == "gm" else "1 success", prompt=prompt.id)
    if up:
        table.seat(up).act("take_turn")
    return table


def run_begun():
    table = firefight("juno")
    table.seat("juno").act("access_system")
    table.seat("juno").rolls("1 success")
    return table


def shoot(table, target, net):
    table.gm.force("attack", "guard-squad", {"weapon": "pistol", "target": target})
    table.gm.rolls(net)


def test_15_run_and_fight_share_one_order_one_screen_and_one_body(night):
    table = run_begun()
    table.gm.edit("characters.juno.strain", 3)
    shoot(table, "juno", "1 success")
    gm, juno = night.begin(BEANSTALK, table).gm, night.runner
    for part in "#order", "#card-guard-squad", "#run-security-server-juno":
        expect(gm.page.locator(part)).to_be_visible()
    juno.touch("Network")
    expect(juno.page.locator("#order li")).to_have_count(6)
    # 6 damage and 1 Success, less a soak of 2.
    for meter in "Wounds 5/11", "Strain 3/13":
        juno.sees(meter, ".hand > header")


@each_of("", cyberdiving=(), cyberspace=())
def test_15_a_guard_in_the_room_takes_turns_with_the_run_and_reaches_the_body(game):
    table = game.under_way()
    table.gm.act("add_person")
    play_until(table, lambda: "guard" in str(table.state.order) and not table.gm.busy)
    assert game.runner in str(table.state.order)
    assert "harm" in {o.name for o in table.gm.offers("guard") if o.subject == game.runner}


def test_15_a_ghost_breaches_on_a_turn_of_the_fight_and_stays_a_target():
    table = nightdeck.load("cybersteel/under-the-cistern", seed=1)
    play_until(table, lambda: (step := table.timeline.save.open) and step.action == "breach")
    ghost = table.timeline.save.open.who
    assert table.state.fight.round
    assert table.seat(ghost).view.cards[ghost].turn
    offers = (offer for who in table.gm.pieces for offer in table.gm.offers(who))
    assert ("attack", ghost) in {(offer.name, offer.subject) for offer in offers}


@every_game
def test_16_nothing_gives_a_secret_away(game):
    """`tests/contract` goes further, and changes each secret to see that no byte does."""
    table = game.ready()
    known_to_gm = repr(table.state)
    for seat in game.seats[:2]:
        known = seat_bytes(table, seat).decode()
        assert [s for s in game.secrets if s in known or s not in known_to_gm] == []


@each_of(
    "hide name action arguments",
    beanstalk=("characters.night-patrol.secret", "Night Patrol", "bring_in", {}),
    cyberdiving=("", "The Heavy", "add_person", {"name": "The Heavy"}),
    cyberspace=("", "The watchman", "add_person", {"name": "The watchman"}),
    cybersteel=("characters.sharpshooter.secret", "Sharpshooter", "bring_in", SHARPSHOOTER),
    aetherfall=("", "The Lodger", "add_character", {"name": "The Lodger"}),
)
def test_16_a_newcomers_name_gives_no_hidden_namesake_away(game, hide, name, action, arguments):
    table = game.ready()
    if hide:
        table.gm.act(action, **arguments)
        table.gm.edit(hide, True)
    table.gm.act(action, **arguments)
    if game is CYBERDIVING:  # A guard who is added before the dive comes in as it begins.
        play_until(table, lambda: name.encode() in seat_bytes(table, game.runner))
    known = seat_bytes(table, game.runner).decode()
    assert name in known
    hints = f"{name} 2", f"{name} A", slug(f"{name} 2"), slug(f"{name} A")
    assert not re.search(rf"({'|'.join(hints)})\b", known)
    assert re.search(rf"{name} [A-Z][0-9]*\b", repr(table.state))


def test_16_no_phone_waits_for_the_sysop(night):
    phones = night.begin(BEANSTALK, run_begun()).runner, night.gunner
    before = [phone.look().content() for phone in phones]
    night.desk.send("Act", action="sweep", who="moth", force=True)
    (prompt,) = night.desk.prompts
    assert [phone.look().content() for phone in phones] == before
    night.desk.send("Roll", prompt=prompt, net="1 success")
    assert "noticed" in night.desk.page()
    assert [phone.look().content() for phone in phones] == before


def test_17_the_others_follow_the_run_with_no_spoilers():
    table = run_begun()
    juno, kade = table.seat("juno"), table.seat("kade")
    table.gm.force("attempt_access", "juno", {"subsystem": "lift-controls"})
    juno.rolls("1 success")
    assert "Great Wall" in told(juno)
    assert "Juno is in." in told(kade)
    assert "Great Wall" not in told(kade)


@each_of("", cyberdiving=(), cyberspace=())
def test_17_ice_upkeep_asks_nothing_of_the_gm(game):
    table = game.ready()
    play_until(table, lambda: game.is_under_way(table.state), seats=table.seats)
    assert table.seats[game.runner] in told(table.seat(game.seats[1]))


@pytest.mark.parametrize(
    ("answers", "traces"), [("trace", 2), ("wait", 0), ("apart wait trace", 1)]
)
def test_17_a_hins_defenders_take_one_order_unless_the_gm_parts_them(answers, traces):
    pair = [{"like": like, "deploys_at": 1} for like in ("sentinel", "hoplites")]
    table = specialists.inside(start=cybersteel.fight, defenders=pair)
    table.gm.edit("ghosting.hins.net.detection", 1)
    table.seat("mara").act("end_turn")
    for answer in answers.split():
        table.gm.chooses(answer)
    assert not table.gm.busy
    assert told(table.seat("mara")).count(": Trace.") == traces


@each_of(
    "action field tag arguments",
    beanstalk=("set_condition", "condition", "Disoriented", {"character": "juno", "rounds": 1}),
    cyberdiving=("afflict", "condition", "Immobilised", {"target": "vesper", "seconds": 2}),
    cybersteel=(
        "set_condition",
        "condition",
        "Slowed",
        {"character": "tarek", "lasts": "turn-end"},
    ),
    aetherfall=("put_effect", "name", "Dazzled", {"character": "sera", "counts": 2}),
)
def test_18_the_table_remembers_when_a_condition_ends(game, action, field, tag, arguments):
    table = game.under_way()

    def has_it():
        tags = table.seat(game.runner).view.cards[game.runner].tags
        return any(each.name.startswith(tag) for each in tags)

    table.gm.act(action, **{field: tag}, **arguments)
    assert has_it()
    play_until(table, lambda: not has_it())


@each_of("", cyberspace=())
def test_18_the_table_remembers_when_an_alert_lapses(game):
    table = game.under_way()
    table.gm.act("raise_alert", offender=game.runner)
    play_until(table, lambda: not table.gm.busy)
    assert table.gm.view.alert.raised
    table.gm.force("pass_time", None, {"minutes": 30})
    assert not table.gm.view.alert.raised


@every_game
def test_19_a_refusal_gives_its_reason_and_the_gm_can_allow_it(game):
    table = game.under_way()

    def refused():
        offers = (offer for seat in game.seats for offer in table.seat(seat).offers())
        return next((each for each in offers if each.refusal and not each.kind.is_edit), None)

    play_until(table, lambda: not table.gm.busy and refused())
    offer = refused()
    player = table.seat(offer.seat)
    with pytest.raises(Objection):
        player.act(offer.name, **offer.targets)
    for seat in player, table.gm:
        assert offer.refusal in seat.appeals[player.id].reasons
    table.gm.allow(player.id)
    assert offer.label in table.gm.last_action
    assert not player.appeals


def test_19_both_screens_show_the_refusal_and_allow_it_is_one_tap(night):
    kade, gm = night.begin(BEANSTALK, firefight("kade")).gunner, night.gm
    kade.touch("#card-sergeant-okafor", "Not allowed now", "Attack Sergeant Okafor: Bullpup")
    for device in (gm, kade):
        device.sees("Sergeant Okafor is at long range", "#appeal-kade")
    gm.touch("Allow it")
    kade.sees("Bullpup Carbine at Sergeant Okafor", ".prompt")


@every_game
def test_19_a_derived_number_shows_its_sum_and_takes_an_override(night, game):
    runner, gm, (name, working) = night.begin(game).runner, night.gm, game.derived
    runner.touch("Sheet")
    runner.sees(working, f"#derived-{name}")
    gm.touch(f"#card-{game.runner}", "Sheet")
    gm.type_over(f"#derived-{name}", "9")
    runner.sees("set by the GM", f"#derived-{name}")
    expect(runner.page.locator(f"#derived-{name} b")).to_have_text("9")
    gm.touch("Reset")
    expect(runner.page.locator(f"#derived-{name}")).not_to_contain_text("set by the GM")


@pytest.mark.parametrize(
    ("name", "working", "own"),
    [("maximum", "17 Brawler + 21 for Level 4", 120), ("armor-tier", "2 for the echelon", 4)],
)
def test_19_maximum_ruh_and_armor_tier_show_their_sums_and_take_overrides(name, working, own):
    table = CYBERSTEEL.ready()
    table.gm.edit("characters.tarek.level", 4)
    assert working in str(table.seat("tarek").view.cards["tarek"].sheet.numbers[name][1])
    table.gm.edit(f"characters.tarek.overrides.{name}", own)
    card = table.seat("tarek").view.cards["tarek"]
    assert {"maximum": card.vitals.maximum, "armor-tier": card.armor_tier}[name] == own


@each_of(
    "taps newcomers",
    beanstalk=(["Bring in Night Patrol"], ["Night Patrol \u00d72"]),
    cyberdiving=(
        ["Table", "Add someone in the flesh", "#board details[open] .offer button"] * 2,
        ["Guard", "Guard 2"],
    ),
    cyberspace=(
        ["Table", "Add somebody in the flesh", "#board details[open] .offer button"] * 2,
        ["Guard", "Guard 2"],
    ),
    cybersteel=(["Bring in", *["Bring in adversaries"] * 2], ["Ganger 2", "Ganger 3"]),
    aetherfall=(["#card-the-lodger", "Bring in another"] * 2, ["The Lodger 2", "The Lodger 3"]),
)
def test_20_two_guards_join_in_mid_fight_and_the_turn_survives(night, game, taps, newcomers):
    gm, gunner = night.begin(game, game.under_way()).gm, night.gunner
    clock = gm.page.locator("#clock").inner_text()
    gm.touch(*taps)
    assert gm.taps <= 6
    for name in newcomers:
        gunner.sees(name, "main")
    assert gm.page.locator("#clock").inner_text() == clock


@each_of(
    "action field",
    beanstalk=("leave", "character"),
    cyberdiving=("send_away", "target"),
    cyberspace=("send_away", "target"),
    cybersteel=("leave", "character"),
    aetherfall=("withdraw", "character"),
)
def test_20_play_goes_on_when_somebody_leaves_or_falls_in_mid_round(game, action, field):
    table = game.under_way()
    now = table.game.moment(table.state)
    table.gm.act(action, **{field: game.seats[2]})
    table.gm.edit(game.harm.format(game.seats[3]), 4 if game is CYBERSPACE else 99)
    assert table.game.moment(table.state) == now
    play_until(table, lambda: table.game.moment(table.state) != now)


def test_21_damage_waits_for_a_reaction_that_could_change_it_and_for_no_other():
    table = firefight()
    sable = table.seat("sable")
    shoot(table, "sable", "1 success")
    shot = table.state.characters["sable"].wounds
    assert shot
    assert not table.gm.busy

    table.gm.force("attack", "sergeant-okafor", {"weapon": "monoblade", "target": "sable"})
    table.gm.rolls("3 successes")
    assert "parry" in [option.id for option in sable.prompts[0].options]
    assert table.state.characters["sable"].wounds == shot
    table.gm.skip()
    assert table.state.characters["sable"].wounds > shot


@pytest.mark.parametrize(
    ("talent", "tier", "waits"), [("brace", 1, True), ("slip", 2, True), ("slip", 1, False)]
)
def test_21_a_cybersteel_hit_waits_only_for_a_defense_that_could_change_it(talent, tier, waits):
    table = cybersteel.fight([cybersteel.operator(talents=[talent])], first="guard")
    cybersteel.hit(table, "guard", "mara", tier)
    assert (bool(table.seat("mara").prompts), not table.state.characters["mara"].harm) == (
        waits,
    ) * 2


@pytest.mark.parametrize("bennies", [0, 1])
def test_21_a_wound_in_the_cyberspace_game_waits_only_for_somebody_with_a_benny(bennies):
    table = CYBERSPACE.ready()
    table.gm.act("add_person")
    table.gm.act("add_person", name="Ada", side="friend")
    table.gm.edit("people.ada.bennies", bennies)
    table.gm.force("harm", "guard", {"target": "ada", "damage": 9})
    options = [each.id for prompt in table.seat("ada").prompts for each in prompt.options]
    assert ("soak" in options) == bool(bennies)
    assert table.state.people["ada"].shaken != bool(bennies)


@every_game
def test_21_the_gm_can_skip_any_prompt(game):
    table = game.under_way()
    play_until(table, lambda: any(prompt.seat != "gm" for prompt in table.gm.prompts))
    prompt = next(prompt for prompt in table.gm.prompts if prompt.seat != "gm")
    table.gm.skip(prompt.id)
    assert prompt.id not in [each.id for each in table.seat(prompt.seat).prompts]


def test_22_a_phone_that_wakes_keeps_its_seat_and_draft_and_a_double_tap_acts_once(night):
    kade = night.begin(BEANSTALK, firefight("kade")).gunner
    kade.button("Aim").dblclick(delay=60)
    kade.settle()
    assert night.desk.page().count("Kade aims.") == 1
    expect(kade.page.locator(".prompt")).to_have_count(0)

    kade.touch("Feed")
    kade.page.get_by_label("Tell the table").fill("<b>cover me")
    night.desk.act("bring_in")
    kade.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    kade.sees("Joining the scene")
    kade.page.keyboard.type("</b>")
    kade.tap("Send")
    kade.sees("Kade: <b>cover me</b>", "#log")
    expect(kade.page.get_by_label("Tell the table")).to_have_value("")


@each_of("", beanstalk=(), cybersteel=())
def test_22_two_players_cannot_both_claim_one_slot(game):
    table = game.under_way()
    first, second = players = [table.seat(seat) for seat in game.seats[1:3]]
    play_until(table, lambda: all("take_turn" in player.actions for player in players))
    first.act("take_turn")
    with pytest.raises(BadInput):
        second.act("take_turn")


def test_23_a_reminder_talent_is_marked_so_at_the_roll_that_it_concerns(night):
    gm, kade = night.begin(BEANSTALK).gm, night.gunner
    gm.page.goto(gm.page.url + "?edit=characters.kade.talents")
    gm.page.get_by_label("Add", exact=True).select_option(label="At Home in Zero-G")
    kade.touch("Athletics")
    kade.sees("Reminder At Home in Zero-G", ".panel")
    kade.open("Close")
    kade.touch("Coercion")
    expect(kade.page.locator(".panel")).not_to_contain_text("Zero-G")


@each_of("", cyberspace=())
def test_23_an_edge_with_no_rule_is_shown_at_the_roll_that_it_names(game):
    table = game.ready()
    table.gm.act("add_reminder", target="odile", name="Tinkerer", skill="Repair", bonus=2)
    odile = table.seat("odile")
    assert "Tinkerer" in str(odile.preview(skill="repair").reminders)
    assert not odile.preview(skill="notice").reminders


@each_of("", aetherfall=())
def test_23_what_a_spell_leaves_to_the_table_is_shown_at_its_roll(game):
    table = game.ready()
    offers = [offer for seat in game.seats for offer in table.seat(seat).offers() if offer.check]
    reminded = {offer.name for offer in offers if "exhaustion" in str(offer.check.reminders)}
    assert "cast" in reminded
    assert not table.seat(game.runner).preview(**game.check).reminders
