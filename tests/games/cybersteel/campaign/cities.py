"""A small city to test on.

The Dust Devils have Influence 3 in the Brucheion, and the crew has 2. The Souk is in the same
district, the Docks are in another, and the Stoa is in the Agora. The crew has 10 resources.
The Dust Devils make Machetes and Gun drones.
"""

from nightdeck.games.cybersteel.campaign.catalog import RETALIATIONS
from tests.games.cybersteel.tables import act, asked, operator, scene

TERRITORIES = [
    {"name": "Brucheion", "district": "Gomrok"},
    {"name": "Souk", "district": "Gomrok"},
    {"name": "Docks"},
    {"name": "Stoa", "agora": True},
]
LEDGER = [
    {"name": "Rami", "kind": "contact"},
    {"name": "Loft", "kind": "safehouse"},
    {"name": "Van", "kind": "vehicle"},
    {"name": "Crates", "kind": "cache"},
    {"name": "Boat", "kind": "vehicle", "territory": "Docks"},
    {"name": "Permit", "kind": "credential"},
    {"name": "Magpie", "kind": "handle", "territory": "Stoa"},
    {"name": "Pass", "kind": "credential", "territory": "Stoa"},
]
OPERATION = {
    "faction": "Dust Devils",
    "territory": "Brucheion",
    "ability": "supply",
    "mission": "physical-heist",
    "deed": "burned the chop shop",
    "loss": "move parts",
}


def keys(devils=(), operation=(), **campaign):
    held = {"Brucheion": 3, "Souk": 3, "Docks": 3}
    factions = [
        {"name": "Dust Devils", "retaliation": "They torch a car.", "influence": held}
        | {"products": {"weapons": ["machete"], "machines": ["gun-drone"]}}
        | dict(devils),
        {"name": "Vipers", "goal": "Take the Souk", "influence": {"Brucheion": 1}},
        {"name": "Khepri", "layer": "corporate", "tier": 3, "influence": {"Souk": 4}},
    ]
    usual = {"territories": TERRITORIES, "factions": factions, "ledger": LEDGER, "resources": 10}
    usual |= {"influence": {"Brucheion": 2}}
    if operation is not None:
        usual["operation"] = OPERATION | dict(operation)
    return usual | campaign


def city(rulings=(), **campaign):
    """An operation against the Dust Devils is under way, unless `operation=None`."""
    crew = [operator(skills={"investigation": 60})]
    return scene(crew, [], rows=None, campaign=keys(**campaign), rulings=rulings)


def run_the_test(table, losses=4):
    table.gm.act("run_influence_test")
    for n in range(5):
        if table.gm.prompts:
            table.gm.chooses("loss" if n < losses else "intact")


def roll_retaliation(table, face, *choices):
    """Whatever is not chosen is skipped."""
    run_the_test(table)
    table.gm.act("write_sentence")
    table.gm.act("retaliate")
    table.gm.rolls(d10=face)
    for choice in choices:
        table.gm.chooses(choice)
    while table.gm.prompts:
        table.gm.chooses(table.gm.prompts[0].options[-1].id)


def finish(table):
    table.gm.act("advance_project", faction="nobody")
    table.gm.act("exploit", faction="nobody")
    table.gm.act("score")
    table.gm.act("record_gains")


def after(result, *choices, **campaign):
    """The operation is closed, and the Dust Devils have answered with this result."""
    row = RETALIATIONS[result]
    table = city(devils={"layer": row.layer}, **campaign)
    roll_retaliation(table, row.face, *choices)
    finish(table)
    return table


def another(table, territory="brucheion", faction="dust-devils", boxes=6, stage="empty"):
    act(table, "mara", "choose_target", faction=faction, territory=territory)
    act(table, "mara", "choose_mission", mission="raid")
    for name, value in {"deed": "came back", "loss": "sleep", "boxes": boxes}.items():
        table.gm.act("set_value", path=f"campaign.plan.prep.{name}", value=value)
    table.gm.act("begin_operation")
    if asked(table) == ["Where is it played?"]:
        table.gm.chooses(stage)


def influence(table, holder="crew", territory="brucheion"):
    return table.gm.view.campaign.territories[territory].influence.get(holder, 0)


def status(table, holding):
    return table.gm.view.campaign.ledger[holding].status


def purse(table):
    standing = table.gm.view.campaign.standing
    return standing.resources, standing.stress


def boxes_marked_in(table, territory):
    if table.gm.view.campaign.here != territory:
        table.gm.act("travel", to=territory)
    table.gm.act("open_tracker", boxes=4)
    return len(table.gm.view.trackers[-1].marks)
