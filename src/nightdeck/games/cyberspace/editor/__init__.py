"""Drawing a network in the shared map editor, having one generated, and saving it as a file."""
