"""A fight, in the order of the book's steps."""
