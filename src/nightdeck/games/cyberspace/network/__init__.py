"""The network: its plan, how a file builds it, and what it does by itself."""
