"""The parts of a page that every game shares: prompts, offers, the log, the inspector.

A game's `templates` folder holds its styles and scripts, and `gm.html`, `player.html` and
`dice.html`, which shared templates find as `game/...`. Those in `templates/plain` stand in for any
that it lacks.
"""
