"""Which back a card has: its zone's, or else its type's, or else the game's plain one."""

from collections import Counter

import attrs

from superclub_dsl.program import Entity, Program, Zone, locate
from superclub_dsl.publish.pictures import Gallery


@attrs.frozen
class PrintedBack:
    colour: str = ""
    picture: str = ""
    name: str = ""  # of the one type or zone that has it. Where several do, a name would tell them apart
    zones: list[str] = attrs.field(factory=list, eq=False)  # whose unseen cards are drawn with it


class Backs:
    def __init__(self, program: Program, gallery: Gallery) -> None:
        self._program, self._gallery = program, gallery
        self._uses = Counter(text for text, _ in program.backs.values())

    def of(self, zone: Zone, card_type: Entity) -> PrintedBack:
        owner = zone if zone in self._program.backs else card_type
        if owner not in self._program.backs:
            return PrintedBack()
        text, site = self._program.backs[owner]
        name = owner.name if self._uses[text] == 1 and len(self._uses) > 1 else ""
        if "." in text:
            return PrintedBack("", self._gallery.token(text, locate(site)), name)
        return PrintedBack(text, "", name)

    def by_zone(self) -> list[PrintedBack]:
        """For a screen, where a back must say nothing of its card. So it depends on the zone alone."""
        found: dict[PrintedBack, PrintedBack] = {}
        for zone in self._program.zones:
            held = zone.type.of.of
            backs = {self.of(zone, each) for each in ([held] if held else self._program.card_types)}
            back = backs.pop() if len(backs) == 1 else PrintedBack()
            found.setdefault(back, back).zones.append(zone.name)
        return list(found)
