"""Exact odds of dice notation, in plain Python integers.

An open-ended total stays a `Series`, a closed form, for as long as it can. It is then listed to a
depth as a `Partial`, which keeps track of where the rest of the chance can lie. All that is outside
that range is exact, and more depth moves the range farther out.

`evaluation` goes through an expression, and `terms` chooses a method for each term: `sums` where
each die is treated alone, `ranks` where some are kept, and `pools` for anything else.
"""
