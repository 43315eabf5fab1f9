"""Exact odds of dice notation, in plain Python integers.

An open-ended total stays a `Series`, a closed form, for as long as it can. It is then listed to a
depth as a `Partial`, which keeps track of where the rest of the chance can lie. All that is outside
that range is exact, and more depth moves the range farther out.

`evaluation` goes through an expression, and `methods` tries the short cuts for each term. The rest
go through `stages`: to `sums` where each die is treated alone, to `keeping` where some are kept by
rank, and to `splitting` for anything else. `totals` and `arithmetic` put the terms together.

Every method pays the `Budget` before it works, in rough nanoseconds. Those estimates decide when to
refuse and which method is quicker, and never change a result.

The words used throughout:

- step: a modifier other than counting and sorting.
- kind: the values that one die can show, with their weights.
- run: an open-ended number of dice of one kind, such as those that explode.
- pool: so many independent dice of each kind, and any runs.
- worth: what a die that shows some value adds to the total, after any later steps and counting.
- far out: past the edge to which a compounding die is listed. All such values count as infinite.
- lost: the range that holds whatever chance a `Partial` has not placed.
- cut: the number of dice past which a run is not followed.
"""
