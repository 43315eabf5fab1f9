"""The table: actions, requests, events, views and undo. It knows no game and does no I/O."""
