"""Putting finished turns into words: from tables, or through a local model. Importing this loads no model library."""
