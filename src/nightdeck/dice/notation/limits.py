"""The limits on an expression, all far above real use."""

from nightdeck.dice.numbers import MOST_BITS

MOST_CHARACTERS = 2000
MOST_NESTING = 40
MOST_DIGITS = 30
"""In a variable, or in a modifier's number."""
MOST_BITS_IN_POWERS = 3 * MOST_BITS
"""In all of them together."""

MOST_SIDES = 10**12
MOST_DICE = 100_000
"""In one roll, counting the rerolls and explosions that it has on average."""
MOST_THROWN = 10 * MOST_DICE
"""In one term, however the dice fall."""
MOST_IN_A_ROW = 10_000
"""On average. Such a run varies so much that a longer one could outrun the limit on dice."""

MOST_MODIFIERS = 100
MOST_LIMIT = 100
"""The number after "lim"."""
MOST_LOOKS = 1_000_000
"""How often, in one roll, some modifier looks at some die."""

MOST_ENTRIES = 200
"""In one group that is made by shorthand."""
MOST_ENTRIES_IN_ALL = 1000
