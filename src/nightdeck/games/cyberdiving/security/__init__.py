"""How a site notices an intruder, and what it keeps from them."""
