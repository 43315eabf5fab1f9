"""What each seat may know, built from an allow-list."""
