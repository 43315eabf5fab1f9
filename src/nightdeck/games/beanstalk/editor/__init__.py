"""Beanstalk's side of the map editor. A sheet is a system."""
