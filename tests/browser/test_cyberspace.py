"""Two hackers, one typed in at the table, play a run from login to jack-out on their phones."""

from playwright.sync_api import expect

from tests.browser.devices import LAPTOP, Device, join
from tests.browser.test_dive import invite

SCENARIO = b"""
game = "cyberspace"
title = "The Ledger"
nodes = [
  { name = "Port", type = "a", die = 4, in_reach = true },
  { name = "Server", type = "s", die = 4 },
  { name = "Vault", type = "b", die = 4, protected = { delete = "admin" } },
]
links = [{ from = "Port", to = "Server" }, { from = "Server", to = "Vault" }]
data = [{ name = "The ledger", at = "Vault", contents = "Bribes, by date." }]
network = { die = 4 }
goal = { copy = ["The ledger"] }
hackers = [{ name = "Ada", hacking = 8, deck = "professional", edges = ["hacker"] }]
"""
# The network rolls its own d4 against a login, and beats this about once in 10**15 tries.
SURE = "101"


def open_table(browser, server):
    gm = Device(browser, LAPTOP)
    gm.page.goto(server.gm_link)
    file = {"name": "ledger.toml", "mimeType": "text/plain", "buffer": SCENARIO}
    gm.page.get_by_label("Scenario file").set_input_files(file)
    gm.page.get_by_role("button", name="Open", exact=True).click()
    gm.open("Close")
    return gm


def type_in_ben(gm):
    gm.open("Add a hacker")
    gm.page.get_by_label("Name").fill("Ben")
    gm.page.get_by_label("Lockpicking").select_option("4")
    gm.page.get_by_label("Parry").fill("7")
    gm.tap("Add the hacker")


def deal(*hands):
    for device, card in hands:
        device.tap(card, ".spread")


def test_two_hackers_play_from_login_to_jack_out(browser, server):
    gm = open_table(browser, server)
    gm.open("Table")
    gm.page.get_by_label("Cards come from a real deck").check()
    type_in_ben(gm)
    invite(gm)
    ada, ben = join(browser, gm, "Robin", "Ada"), join(browser, gm, "Sam", "Ben")

    ada.tap("Jack in at Port")
    deal((ada, "5 of clubs"), (gm, "2 of clubs"))
    ben.tap("Jack in at Port")
    deal((ben, "4 of hearts"))
    gm.sees("5 of clubs", "#order [aria-current=true]")
    assert "2 of clubs" not in ada.look().content()

    ada.tap("Log in by Hacking")
    ada.sees("Hacker+1", ".prompt .parts")
    ada.real_dice(SURE)
    ada.sees("User", "#status")
    assert "Vault" not in ada.look().content()
    ada.tap("Move to Node 3")

    ben.tap("Log in by Hacking")
    ben.sees("skill d4", ".prompt")
    ben.real_dice("1,107")
    ben.tap("Spend a Benny")
    ben.real_dice(SURE)
    ben.sees("Which attempt stands?")
    ben.tap("101, success")
    expect(ben.page.locator("header .bennies")).to_have_accessible_name("Bennies: 2")
    ben.tap("Done with this card")

    deal((ada, "Red Joker"), (ben, "King of spades"), (gm, "3 of clubs"))
    ada.open("Commands")
    ada.tap("Investigate", ".panel")
    ada.sees("Joker+2", ".prompt .parts")
    ada.real_dice("2")
    ada.tap("Done with this card")
    ben.open("More")
    ben.tap("Jack out", ".panel")

    deal((ada, "Ace of spades"), (gm, "6 of clubs"))
    ada.tap("Copy the ledger")
    ada.real_dice("3")
    ada.sees("\u2611 Copy the ledger")
    ada.tap("Done with this card")
    deal((ada, "Queen of hearts"), (gm, "7 of clubs"))
    ada.tap("Jack out")

    gm.sees("No alert", "#alert")
    for device in (gm, ada, ben):
        device.sees("The run is won", "#outcome")
        assert not device.is_too_wide()
        assert device.faults == []


def test_the_printed_page_lists_each_nodes_data_and_protections(browser, server):
    gm = open_table(browser, server)
    gm.open("Table")
    gm.open("Print")
    gm.page.get_by_label("What to print").select_option(label="The network")
    gm.sees("Delete takes Admin rights.", ".paper")
    gm.sees("The ledger. Bribes, by date.", ".paper")


def test_the_ice_sheet_offers_neither_tidying_nor_linking(browser, server):
    gm = open_table(browser, server)
    gm.open("Map")
    expect(gm.button("Tidy")).to_be_visible()
    gm.open("ICE")
    gm.page.get_by_label("Name of a new ICE").fill("Combat")
    gm.tap("Add the ICE")
    gm.page.locator("#map-ice .node").hover()
    expect(gm.page.locator("#map-ice .plug")).to_be_hidden()
    expect(gm.button("Tidy")).to_be_hidden()
