"""Runs the command as a user would, on a scene small enough to work out by hand."""

import json

from click.testing import CliRunner

from nightdeck.cli import main

FIRST_NIGHT = "beanstalk/first-night"

DUEL = """
game = "beanstalk"
title = "Duel"
notes = "The lurker is the real threat."
goal = { defeat_opposition = true, rounds = 5 }

[[party]]
name = "Zoë Ash"
wound_threshold = 12
strain_threshold = 12
weapons = [{ name = "Long Gun", skill = "ranged-heavy", damage = 6, crit = 4, range = "long" }]

[[opposition]]
name = "Thug"
kind = "rival"
wound_threshold = 10

[[opposition]]
name = "Lurker"
kind = "rival"
secret = true
zone = "remote"
wound_threshold = 10
"""

ZOES_TURN = """roll_initiative
lurker rolls nothing
zoe-ash rolls 2 successes
thug rolls 1 success
zoe-ash take_turn
"""
SHOT = ZOES_TURN + "zoe-ash attack weapon=long-gun target=thug\n"


def run(*args, typed=None):
    return CliRunner().invoke(main, list(map(str, args)), input=typed, catch_exceptions=False)


def as_json(*args, typed=None):
    result = run(*args, "--json", typed=typed)
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)


def refusal(*args):
    result = run(*args)
    assert result.exit_code == 2
    (message,) = result.stderr.splitlines()
    return message
