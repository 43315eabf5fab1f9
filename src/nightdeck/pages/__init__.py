"""The parts of a page that every game shares: prompts, offers, the log, the inspector.

A game supplies `gm.html`, `player.html` and `style.css` in its `templates` folder, where shared
templates find them as `game/...`, and `dice.html` if its dice are not numbered.
"""
