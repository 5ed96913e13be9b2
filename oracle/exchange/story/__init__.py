"""The story as a document."""
