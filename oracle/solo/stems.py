"""The words of a line that carry its meaning, for telling whether two lines are about the same thing."""

import re

FILLER = frozenset(
    """a about across after again against all along an and any are around as at away back be been before behind
    between but by can could do does down each for from get go had has have he her here him his how i if in into is it
    its just let like make me more my near no not now of off on once one only onto or our out over past she so some
    than that the their them then there these they this those through to too try trying under until up us use very was
    way we what when where which while who will with without would you your""".split()  # noqa: SIM905
)


def stems(text: str) -> set[str]:
    words = re.findall(r"[^\W\d_]{3,}", text.casefold())
    return {re.sub(r"(?<=\w{3})(?:ing|ed|es|e|s)$", "", word)[:6] for word in words if word not in FILLER}
