"""The total of the dice that a keep by rank leaves. `ranks` chooses among the methods."""
