"""The games. Each is a package of its own, found through the registry."""
