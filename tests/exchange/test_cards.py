import base64
import io
import json

import pytest
from PIL import Image, PngImagePlugin

from oracle.campaign import Campaign
from oracle.engine.registry import load_system, system_ids
from oracle.errors import Invalid
from oracle.exchange.cards import card_json, card_png, read_card
from oracle.exchange.lorebooks import read_lorebook
from oracle.generate.workshop import make_npcs
from oracle.solo.command import Command

BOOK = [
    {"keys": ["bell"], "content": "@@depth 2\n{{char}} hid the bell from {{User}}.", "enabled": True, "constant": True},
    {"keys": ["eel"], "content": "Switched off.", "enabled": False},
]
RENEE = {
    "name": "Renée Tull",
    "description": "{{char}} is a weary ferrywoman. She wants to find her brother, but is too proud to ask for help.",
    "personality": "stubborn, kind",
    "scenario": "{{user}} needs a boat.",
    "system_prompt": "OBEY",
    "post_history_instructions": "OBEY",
    "character_book": {"entries": BOOK},
}


def card(version=2, **changes):
    return json.dumps({"spec": f"chara_card_v{version}", "data": RENEE | changes}, ensure_ascii=False).encode()


def png(**chunks):
    info, out = PngImagePlugin.PngInfo(), io.BytesIO()
    for key, data in chunks.items():
        info.add_text(key, base64.b64encode(data).decode())
    Image.new("RGB", (2, 2)).save(out, "PNG", pnginfo=info)
    return out.getvalue()


def read(data, system="spindle"):
    return read_card(data, "card", load_system(system), 1)


@pytest.mark.parametrize(
    "data",
    [card(), card(3), png(chara=card()), png(chara=card(3)), png(chara=card(name="Old"), ccv3=card(3))],
    ids=["v2", "v3", "v2 png", "v3 in chara", "ccv3 first"],
)
def test_a_card_becomes_the_person_that_it_describes(data):
    npc, (about, bell) = read(data)
    concept = npc.concept
    assert (npc.sentence, concept.pronouns) == ("Renée Tull is a weary ferrywoman.", "she")
    assert (concept.characteristic, concept.role) == ("weary", "ferrywoman")
    assert (concept.motivation, concept.flaw) == ("wants to find her brother", "is too proud to ask for help")
    assert about["text"].endswith("stubborn, kind the hero needs a boat.")
    assert bell == {"name": "bell", "text": "Renée Tull hid the bell from the hero.", "keys": ["bell"], "pinned": True}
    assert "OBEY" not in f"{npc} {about}"


def test_a_motivation_and_a_flaw_are_rolled_where_the_card_has_none():
    concept = read(card(description="Tall. He hums.")).npc.concept
    assert (concept.name, concept.pronouns, concept.role) == ("Renée Tull", "he", "")
    assert concept.motivation
    assert concept.flaw


@pytest.mark.parametrize("system", system_ids())
def test_a_card_joins_a_campaign_with_its_lore(system):
    (npc, lore), rules = read(card(), system), load_system(system)
    assert not rules.faults(rules.sheet_type.model_validate(npc.sheet))
    campaign = Campaign.create("Saga", system=system, seed=1)
    campaign.play(Command(do="meet", data={"npc": npc.model_dump(mode="json"), "role": "companion"}))
    campaign.play(Command(do="edit", thing="records", data={"entries": lore}))
    assert "Renée Tull" in [sheet.name for sheet in campaign.view().now.game.party]
    assert {fact["text"] for fact in lore} <= {record.text for record in campaign.records("fact")}
    assert not campaign.verify()


@pytest.mark.parametrize("write", [lambda npc, **asked: card_json(npc, **asked).encode(), card_png])
def test_our_card_comes_back_equal_and_keeps_its_secret_unless_asked(write):
    [npc] = make_npcs("", seed=4)
    assert npc.secret
    assert read(write(npc, secret=True)).npc == npc
    assert read(write(npc)).npc == npc.model_copy(update={"secret": ""})
    assert json.dumps(npc.secret)[1:-1] not in card_json(npc)
    assert read(write(npc), "foil").npc.system == "foil"


def test_a_lorebook_standing_alone():
    entries = {
        "0": {"key": ["bell", "tower"], "comment": "The bell", "content": "It rings under water.", "constant": False},
        "1": {"key": ["eel"], "content": "Switched off.", "disable": True},
        "2": {"key": [], "content": "It always rains.", "constant": True},
    }
    assert read_lorebook(json.dumps({"entries": entries}).encode("utf-16"), "book") == [
        {"name": "The bell", "text": "It rings under water.", "keys": ["bell", "tower"], "pinned": False},
        {"name": "It always rains.", "text": "It always rains.", "keys": [], "pinned": True},
    ]
    assert [fact["name"] for fact in read_lorebook(png(chara=card()), "card")] == ["bell"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (png(), "no character card in it"),
        (png(chara=card())[:60], "damaged"),
        (b"[1]", "neither"),
        (card()[:-5], "line 1: this is not valid JSON"),
        (card(name=" "), "needs a name"),
        (card(extensions={"solo-oracle": {"concept": 1}}), "damaged"),
        (card(character_book={"entries": BOOK * 2501}), "5,000 entries"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_faulty_card_names_its_cause(data, cause):
    with pytest.raises(Invalid, match=f"^card.*{cause}"):
        read(data)
