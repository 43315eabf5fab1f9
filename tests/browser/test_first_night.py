"""The ready scenario from the first link to the end, with a GM and two phones.

Juno's player has real dice, Kade's uses the app's, and the GM enters the rest. Set SCREENSHOTS
to a folder to keep the pictures that the README shows.
"""

import os
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.devices import call_for_initiative, enter_initiative

SECRETS = ("Moth", "moth", "Trial records", "trial-records", "Hadrian", "hadrian", "traces")


def picture(device, name):
    assert not device.is_too_wide()
    if folder := os.environ.get("SCREENSHOTS"):
        device.page.screenshot(path=Path(folder) / f"{name}.png")


def skip_prompts(gm):
    """Roll, or decline, whatever the table asks of anyone."""
    while gm.look().locator(".prompt").count():
        rolling = gm.page.locator('.prompt [data-key="r"]').count()
        gm.press("r" if rolling else "d")


def pass_turns(gm, *names):
    for name in names:
        gm.tap(name, "#claim")
        gm.press("e")


def act_on(phone, thing, action, net=None):
    phone.open(thing, "main")
    phone.tap(action, ".panel")
    if net:
        phone.real_dice(net)


def test_a_run_and_a_firefight_to_the_end(server, gm, sit):
    juno, kade = sit("Juno"), sit("Kade")
    frames = []
    for phone in (juno, kade):
        phone.page.on("websocket", lambda socket: socket.on("framereceived", frames.append))
        phone.page.reload()

    # Whatever the app rolls for Kade, players win ties, so their four slots come first.
    call_for_initiative(gm)
    kade.tap("Roll")
    juno.real_dice("2 successes")
    players = {"Sable": "3s", "Doc Ferro": "1s"}
    enter_initiative(gm, players | {"Guard Squad": "1f", "Sergeant Okafor": "1f"})
    expect(gm.page.locator("#order li")).to_have_count(7)
    expect(juno.page.locator("#order li")).to_have_count(6)

    # Round 1: Juno gets in.
    juno.tap("Take the turn")
    kade.sees("Juno is acting")
    juno.open("Network")
    juno.tap("Access Security server")
    juno.real_dice("1 success")
    juno.sees("Unknown purpose")
    kade.sees("Juno is in.")
    act_on(juno, "Emergency lights", "Enact a command")
    kade.sees("The lobby drops into red gloom.")
    juno.tap("End the turn")

    # Kade shoots. The GM takes it back, and the same shot falls the same way.
    kade.tap("Take the turn")
    kade.open("Guard Squad")
    kade.sees("Success 87%", ".panel")
    picture(kade, "phone-attack")
    kade.tap("Attack Guard Squad: Bullpup Carbine")
    kade.tap("Roll")
    first = kade.page.locator(".thrown summary").first.text_content()
    gm.tap("Undo")
    gm.sees("Everyone saw: Kade attacks Guard Squad", "#log")
    kade.sees("Guard Squad \u00d74")
    act_on(kade, "Guard Squad", "Attack Guard Squad: Bullpup Carbine")
    kade.tap("Roll, keeping the earlier dice")
    assert kade.page.locator("li:not(.struck) > .thrown summary").first.text_content() == first
    skip_prompts(gm)
    kade.tap("End the turn")
    pass_turns(gm, "Sable", "Doc Ferro")

    # 6 damage and 1 Success, less Juno's soak of 2.
    gm.tap("Guard Squad", "#claim")
    act_on(gm, "Juno", "Attack Juno: Pistol", "1 success")
    juno.sees("Wounds 5/11", "header >> nth=0")
    gm.press("e")
    pass_turns(gm, "Sergeant Okafor")

    # The sysop finds her, and no phone can tell.
    before = juno.look().content(), kade.look().content()
    gm.tap("Sweep", "#turn-moth")
    gm.real_dice("1 success")
    gm.sees("noticed", "#run-security-server-juno")
    gm.tap("End the turn", "#turn-moth")
    assert (juno.look().content(), kade.look().content()) == before

    # Round 2: the server dies with the dice in Juno's hand.
    juno.tap("Take the turn")
    act_on(juno, "Lift controls", "Break the ice")
    juno.sees("Break Ice: Great Wall")
    picture(gm, "gm")
    server.kill()
    expect(juno.page.locator("#offline")).to_be_visible()
    server.start()
    for device in (gm, juno, kade):
        expect(device.page.locator("#offline")).to_be_hidden(timeout=15_000)
    juno.real_dice("1 success")
    juno.sees("override 7 (1 Success + 6 Battering Ram) against strength 6")
    act_on(juno, "Lift controls", "Enact a command")
    picture(juno, "phone-run")
    juno.tap("End the turn")

    # The GM lets the paper player's blade reach. 1 + 3 Brawn + 18 Success, less a Parry of 5 and
    # 3 unpierced soak, is 14 wounds, and a rival takes the Parry's 3 strain as wounds too.
    gm.tap("Sable", "#claim")
    for _ in range(2):
        act_on(gm, "Sergeant Okafor", "Close to medium range")
    gm.tap("Push yourself")
    act_on(gm, "Sergeant Okafor", "Attack Sergeant Okafor: Monoblade", "18 successes")
    gm.tap("Parry")
    gm.sees("Wounds 17/16", "#card-sergeant-okafor")
    gm.press("e")
    pass_turns(gm, "Kade", "Doc Ferro", "Guard Squad")

    # Round 3: the sentry sees her and stands down. Auto-fire leaves no guard.
    juno.tap("Take the turn")
    juno.tap("Activate Gordian Blade")
    act_on(juno, "Camera archive", "Break the ice", "1 failure")
    juno.sees("Sentinel stands down")
    juno.tap("End the turn")
    kade.tap("Take the turn")
    act_on(kade, "Guard Squad", "Auto-fire at Guard Squad")
    gm.real_dice("4 successes, 8 advantages")
    while kade.look().get_by_role("button", name="Auto-fire: another hit").count():
        kade.tap("Auto-fire: another hit")
    skip_prompts(gm)
    gm.sees("\u2611 Defeat the opposition")
    kade.tap("End the turn")
    pass_turns(gm, "Sable", "Doc Ferro")

    # Round 4: the code gate, and the last command.
    juno.tap("Take the turn")
    act_on(juno, "Camera archive", "Break the ice", "1 success")
    act_on(juno, "Camera archive", "Enact a command")
    for device in (gm, juno, kade):
        device.sees("The scene is won", "#outcome")

    assert len(frames) > 50
    assert [secret for secret in SECRETS if any(secret in frame for frame in frames)] == []
