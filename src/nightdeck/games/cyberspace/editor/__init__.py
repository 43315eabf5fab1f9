"""Drawing a network in the shared map editor, and having one generated."""
