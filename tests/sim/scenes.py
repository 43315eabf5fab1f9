"""Scenes whose chances can be worked out by hand, and bots that misbehave."""

import os

from nightdeck import Bot

DUEL = "cyberdiving/duel"
WILL = "divers.kira.stats.wil"

# Ash has one round for one Easy shot, with 2 Ability dice, and any hit fells the thug.
ONE_SHOT = """
game = "beanstalk"
title = "One Shot"
zones = ["Bar"]
goal = { defeat_opposition = true, rounds = 1 }

[[party]]
name = "Ash"
wound_threshold = 12
strain_threshold = 12
characteristics = { agility = 2 }
weapons = [{ name = "Cannon", skill = "ranged-light", damage = 20, crit = 9, range = "long" }]

[[opposition]]
name = "Thug"
kind = "rival"
wound_threshold = 3
"""


class Gunner(Bot):
    """Takes the turn, shoots and ends it, with nothing that would change the dice."""

    def act(self, seat, who):
        plan = ["roll_initiative", "take_turn", *["attack"] * (who == "ash"), "end_turn"]
        offers = (seat.first(who, name) for name in plan if name in seat.names(who))
        return next(filter(None, offers), None)


class Faulty(Gunner):
    def act(self, seat, who):
        if seat.random.random() < 0.02:
            raise ZeroDivisionError("on purpose")
        return super().act(seat, who)


class Idle(Bot):
    def act(self, seat, who):
        return None


class Doomed(Bot):
    def act(self, seat, who):
        os._exit(1)


class Talker(Bot):
    def act(self, seat, who):
        return "attack"


class Usurper(Bot):
    def act(self, seat, who):
        return seat.first("gm", "switch_ruling")


class Repeater(Bot):
    """Makes its first move again and again."""

    move = None

    def act(self, seat, who):
        self.move = self.move or seat.first(who, "jack_in")
        return self.move


class Dawdler(Bot):
    def act(self, seat, who):
        return seat.first(who, "jack_in") or seat.first(who, "end_turn")
