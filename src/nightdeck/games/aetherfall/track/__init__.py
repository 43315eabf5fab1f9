"""The timing track, which chases and fights share."""
