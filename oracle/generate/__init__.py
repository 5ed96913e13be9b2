"""NPCs, encounters and fight simulation. Front ends use `oracle.generate.workshop`."""
