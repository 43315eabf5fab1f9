"""The rules reference: its articles, their search, and its page."""
