"""Exact odds of dice notation, in plain Python integers.

Open-ended dice are worked to a depth, keeping track of where the rest of the chance can lie. All
that is outside that range is then exact, and more depth moves the range farther out.
"""
