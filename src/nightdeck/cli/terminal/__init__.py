"""Play at the terminal. A person and a script give the same commands to the same console."""
