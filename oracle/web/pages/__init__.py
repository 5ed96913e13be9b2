"""One module for each page, with a `show()` that draws it."""
