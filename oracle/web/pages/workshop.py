"""The GM's workshop. It needs no campaign."""

from oracle.web.desk import collection, fights, people
from oracle.web.desk.parts import sections
from oracle.web.desk.presses import begin


def show() -> None:
    begin("Workshop")
    section = sections("workshop", "NPCs", "Encounters", "Library", "Import")
    if section == "Library":
        collection.show_library()
    elif section == "Encounters":
        fights.show()
    elif section == "NPCs":
        people.show()
    else:
        collection.show_files()
