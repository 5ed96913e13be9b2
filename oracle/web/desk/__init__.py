"""The parts of the pages that stand beside play: the workshop, tables, odds, journal and shelf."""
