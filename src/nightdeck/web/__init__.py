"""The live table: who may come in, what they can ask for, and keeping their screens current."""
