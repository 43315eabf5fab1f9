"""The questions that talents answer on the Network."""

from nightdeck.engine.abilities import Question
from nightdeck.engine.sums import Term


class Tracing(Question[Term]):
    """How many more traces does a successful one give?"""


class Hosting(Question[Term]):
    """How many more icebreakers does the character's rig hold?"""
