"""The pieces that a player has placed on a mission, and the one in hand."""

import cmath
import re

from smartrockets.editor.undo import Undoable
from smartrockets.fitness.tour import Tour
from smartrockets.level import Level
from smartrockets.level.pieces import PIECES, AnyPiece, Beacon, Bumper, Fan, Layout, Placed
from smartrockets.level.placing import piece_errors
from smartrockets.memo import Memo

_CLOSE_BY = [cmath.rect(px, cmath.tau * turn / 16) for px in range(6, 43, 6) for turn in range(16)]


def _with(mission: Level, pieces: Layout) -> Level:
    return mission.model_copy(update={"pieces": pieces})


def _refusal(level: Level) -> str:
    """Why some piece may not stand, if any. The player sees where it is, so its coordinates are left out."""
    for problem in piece_errors(level):
        words = re.sub(r" at \(.*?\)", "", problem.message)
        if near := re.search(r"too near the ([\w ]+);", words):
            return f"Too near the {near[1]}." if near[1] in ("start", "target") else "Too near another piece."
        if "is outside the" in words:
            return "It must stand inside the level."
        return f"{words[0].upper()}{words[1:]}."
    return ""


def _rounded(place: complex) -> tuple[float, float]:
    return float(round(place.real)), float(round(place.imag))


class Plan(Undoable[Layout]):
    """Every layout in its history may be launched. An edit is a draft until `put_down` accepts it."""

    def __init__(self, mission: Level, pieces: Layout = ()) -> None:
        """Those of the pieces that do not fit the mission are left out."""
        self.mission = _with(mission, ())
        super().__init__(self._fitting(pieces))
        self.draft: Layout | None = None
        """The layout as it would be if the selected piece were put down now."""
        self.selected: int | None = None
        self._level, self._refusal = Memo(_with), Memo(_refusal)

    def _fitting(self, pieces: Layout) -> Layout:
        kept: Layout = ()
        for piece in pieces:
            if not _refusal(_with(self.mission, (*kept, piece))):
                kept = (*kept, piece)
        return kept

    @property
    def pieces(self) -> Layout:
        return self.value

    @property
    def level(self) -> Level:
        """The mission with its pieces, the one in hand too."""
        return self._level(self.mission, self.pieces if self.draft is None else self.draft)

    @property
    def refusal(self) -> str:
        """Why the piece in hand may not be put down where it is."""
        return self._refusal(self.level)

    @property
    def piece(self) -> Placed | None:
        """The selected one."""
        piece = None if self.selected is None else self.level.pieces[self.selected]
        return piece if isinstance(piece, Placed) else None

    def left(self, kind: str) -> int:
        """How many of a type are still in the tray."""
        return self.mission.tray.counts()[kind] - sum(piece.type == kind for piece in self.level.pieces)

    @property
    def full(self) -> bool:
        """The mission allows no more pieces, whatever is left in the tray."""
        return len(self.level.pieces) >= self.mission.tray.allowed

    def indices(self, kind: type[Placed] = Placed) -> list[int]:
        return [index for index, piece in enumerate(self.level.pieces) if isinstance(piece, kind)]

    def take(self, kind: str, place: complex) -> str:
        """Take a piece from the tray into the hand, or else return why not.

        One that stands nowhere is used, or put back, at once.
        """
        self.cancel()
        stands = issubclass(PIECES[kind], Placed)
        if not self.left(kind):
            if not stands:
                self.replace(tuple(piece for piece in self.pieces if piece.type != kind))
        elif self.full:
            return f"This mission allows only {self.mission.tray.allowed} in all. Put a piece back first."
        elif stands:
            piece = PIECES[kind].model_validate({"type": kind, "center": _rounded(place)})
            self.draft, self.selected = (*self.pieces, piece), len(self.pieces)
        else:
            self.replace((*self.pieces, PIECES[kind].model_validate({"type": kind})))
        return ""

    def move(self, place: complex) -> None:
        self._change(center=_rounded(place))

    def ease_in(self) -> None:
        """Move a piece that may not stand where it is to the nearest place close by where it may, if any."""
        piece, draft = self.piece, self.draft
        if piece is None or not self.refusal:
            return
        for step in _CLOSE_BY:
            self.move(piece.place + step)
            if not self.refusal:
                return
        self.draft = draft

    def turn(self, angle: float) -> None:
        if isinstance(self.piece, Fan | Bumper):
            self._change(angle=float(round(angle) % 360))

    def _checkpoints_before(self, index: int) -> int:
        """How many come before the beacon at that index, whether by choice or as the shortest way has it."""
        kinds = [stop.kind for stop in Tour(self.level).stops]
        lures = [place for place, kind in enumerate(kinds) if kind in ("beacon", "key")]
        return kinds[: dict(zip(self.indices(Beacon), lures)).get(index, 0)].count("checkpoint")

    @property
    def undecided(self) -> int | None:
        """The first beacon whose place among the checkpoints the player has yet to choose."""
        unpinned = (
            n for n, each in enumerate(self.pieces) if isinstance(each, Beacon) and each.after is None
        )
        return next(unpinned, None) if self.mission.checkpoints and self.draft is None else None

    def orders(self, index: int, most: int) -> list[int]:
        """The numbers of checkpoints that may come before a beacon: so many, about the one that it has."""
        if index not in self.indices(Beacon) or not self.mission.checkpoints:
            return []
        choices = len(self.mission.checkpoints) + 1
        first = max(min(self._checkpoints_before(index) - most // 2, choices - most), 0)
        return list(range(first, choices))[:most]

    def pin(self, index: int, after: int) -> None:
        """Have a beacon come after so many checkpoints. The other beacons give way, to stay in order."""
        pieces, selected = list(self.pieces), self.selected
        for number, piece in enumerate(pieces):
            if isinstance(piece, Beacon) and (piece.after is not None or number == index):
                bound = min if number < index else max
                kept = after if number == index else bound(piece.after or 0, after)
                pieces[number] = piece.model_copy(update={"after": kept})
        self.replace(tuple(pieces))
        self.selected = selected

    def pin_next(self) -> None:
        """Have the selected beacon come after one more checkpoint; after the last, before the first."""
        if isinstance(self.piece, Beacon) and self.selected is not None and self.draft is None:
            after = 0 if self.piece.after is None else self.piece.after + 1
            if self.mission.checkpoints:
                self.pin(self.selected, after % (len(self.mission.checkpoints) + 1))

    def recall(self, pieces: Layout) -> None:
        """A layout that has been launched before. Its beacons keep the order that they had then."""
        known = Plan(self.mission, pieces)
        while (index := known.undecided) is not None:
            known.pin(index, known._checkpoints_before(index))
        self.replace(known.pieces)

    def _change(self, **changes: object) -> None:
        if self.selected is not None:
            pieces: list[AnyPiece] = list(self.level.pieces)
            pieces[self.selected] = pieces[self.selected].model_copy(update=changes)
            self.draft = tuple(pieces)

    def neighbour(self, step: int) -> int | None:
        """The beacon just before the selected one (-1), or just after it (1)."""
        beacons = self.indices(Beacon)
        if self.selected not in beacons:
            return None
        number = beacons.index(self.selected) + step
        return beacons[number] if 0 <= number < len(beacons) else None

    def reorder(self, step: int) -> None:
        """Swap the selected beacon's number with a neighbour's. Pins stay with the numbers."""
        here, there = self.selected, self.neighbour(step)
        if here is None or there is None:
            return
        pieces = list(self.pieces)
        for one, other in ((here, there), (there, here)):
            pieces[one] = self.pieces[one].model_copy(update={"center": vars(self.pieces[other])["center"]})
        self.replace(tuple(pieces))
        self.selected = there

    def put_down(self) -> str:
        """Accept the draft as one step of undo, or else drop it and return why it was refused."""
        refusal, selected = self.refusal, self.selected
        if refusal:
            self.cancel()
        elif self.draft is not None:
            self.replace(self.draft)
            self.selected = selected
        return refusal

    def cancel(self) -> None:
        self.draft = None
        if self.selected == len(self.pieces):
            self.selected = None

    def remove(self) -> None:
        self.replace(tuple(piece for index, piece in enumerate(self.pieces) if index != self.selected))

    def select_next(self) -> None:
        self.cancel()
        placed = self.indices()
        later = [index for index in placed if self.selected is not None and index > self.selected]
        self.selected = next(iter(later or placed), None)

    def replace(self, pieces: Layout) -> None:
        """Another layout altogether, as one step of undo."""
        self.draft = self.selected = None
        self.commit(self._fitting(pieces))

    def undo(self) -> None:
        self.draft = self.selected = None
        super().undo()

    def redo(self) -> None:
        self.draft = self.selected = None
        super().redo()
