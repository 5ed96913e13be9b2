"""The game master: scenes, adventures, the oracle, and reading what was typed."""
