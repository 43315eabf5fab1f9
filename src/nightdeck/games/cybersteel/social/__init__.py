"""The Social Track."""
