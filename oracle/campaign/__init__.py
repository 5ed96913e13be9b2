"""Campaigns: the one door for playing, and the files behind it."""

from oracle.campaign.campaign import Campaign, View
from oracle.campaign.turns import Narration, Pending, Turn

__all__ = ["Campaign", "Narration", "Pending", "Turn", "View"]
