"""The rules reference: its articles, their search, its page and the links that lead to it."""
