"""These modules read Foundry VTT's actors of the dnd5e and SW5E systems."""
