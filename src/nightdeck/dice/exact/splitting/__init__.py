"""The method for any chain of modifiers: split a pool into all that each step can make of it."""
