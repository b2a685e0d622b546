"""Every key, once. Buttons, their tips and the help overlay all read this table."""

import sys
from typing import NamedTuple

from arcade import key as k

_MAC = sys.platform == "darwin"
COMMAND = "Cmd" if _MAC else "Ctrl"


class Key(NamedTuple):
    name: str
    help: str
    symbols: tuple[int, ...]
    command: bool = False
    """With Ctrl held, or Cmd on a Mac."""
    shift: bool | None = False
    """None where it makes no difference."""


def _letter(letter: str, help: str, command: bool = False, shift: bool = False) -> Key:
    name = f"Shift+{letter}" if shift else letter
    return Key(f"{COMMAND}+{name}" if command else name, help, (getattr(k, letter),), command, shift)


HELP = Key("F1 or ?", "Show these keys", (k.F1, k.QUESTION, k.SLASH), shift=None)
BACK = Key("Esc", "Go back", (k.ESCAPE,))
# macOS keeps F11 for itself.
FULL_SCREEN = _letter("F", "Full screen", command=True) if _MAC else Key("F11", "Full screen", (k.F11,))
MUTE = _letter("M", "Sound on or off")
MUSIC = _letter("M", "Music on or off", shift=True)
NEXT_CONTROL = Key("Tab", "Next control; then arrows and Enter", (k.TAB,), shift=None)
ENTER = Key("Enter", "Confirm", (k.ENTER, k.NUM_ENTER))
ARROWS = Key("Arrows", "Move", (k.LEFT, k.RIGHT, k.UP, k.DOWN), shift=None)
DIRECTIONS = {k.LEFT: -1 + 0j, k.RIGHT: 1 + 0j, k.UP: 1j, k.DOWN: -1j}
STEERING = DIRECTIONS | {k.A: -1 + 0j, k.D: 1 + 0j, k.W: 1j, k.S: -1j}

PAUSE = Key("Space", "Pause or resume", (k.SPACE,))
STEP = Key(".", "One step", (k.PERIOD,), shift=None)
SLOWER = Key("-", "Slower", (k.MINUS, k.NUM_SUBTRACT), shift=None)
FASTER = Key("+", "Faster", (k.PLUS, k.EQUAL, k.NUM_ADD), shift=None)
NEXT = _letter("N", "Next generation")
SKIP = _letter("N", "Skip 10 generations", shift=True)
UNTIL = _letter("U", "Run until the first arrival")
TURBO = _letter("T", "Turbo: as fast as it goes")
RESTART = _letter("R", "Restart with the same seed")
RESEED = _letter("R", "Restart with a new seed", shift=True)

SETTINGS = _letter("S", "Settings menu")
CHARTS = _letter("C", "Charts")
INSPECT = _letter("I", "Inspect the best rocket")
VIEW = _letter("V", "View, save and export")
COACH = _letter("K", "Show or put away the coach's words")
HEAT = _letter("H", "Heat map of fitness")
GRID = _letter("G", "Grid and coordinates")
BEST_ONLY = _letter("B", "Best rocket only")
LINEAGE = _letter("O", "Overlay all champions")
FOLLOW = _letter("L", "Follow the leader")
ZOOM_IN = _letter("Z", "Zoom in (or the wheel)")
ZOOM_OUT = _letter("X", "Zoom out")
FIT = Key("0", "Show the whole level", (k.KEY_0, k.NUM_0, k.HOME), shift=None)
PAN = Key(f"{COMMAND}+Arrows", "Pan (or drag with the right button)", ARROWS.symbols, command=True)
CHAMPIONS = _letter("W", "Watch the champions")
RACE = _letter("F", "Fly it yourself")
BREEDER = _letter("P", "Be the breeder: pick, cull or bend")
BREEDER_TOOLS = [Key(str(n), "Pick, cull or bend", (getattr(k, f"KEY_{n}"),), shift=None) for n in (1, 2, 3)]
BREEDING = _letter("J", "Watch a rocket being bred")
FAMILIES = _letter("Y", "Families, and the champion's tree")
FRONTIER = _letter("Q", "Pathfinder's niches and frontier")
KEEP_PILOT = _letter("P", "Keep the champion pilot")
SIDE_BY_SIDE = _letter("D", "Two populations side by side")
EDIT = _letter("E", "Between playing and editing")
ACCEPT = _letter("A", "Take the advice, or the next level")
SAVE = _letter("S", "Save", command=True)
EARLIER = Key("Page Up", "The one before", (k.PAGEUP,))
LATER = Key("Page Down", "The one after", (k.PAGEDOWN,))
SLOW_MOTION = _letter("Q", "Slow motion")

COPY = _letter("C", "Copy", command=True)
PASTE = _letter("V", "Paste", command=True)

_NUMBERED_TOOLS = ("select", "rect", "circle", "polygon", "wall", "wind", "attractor")
TOOLS = {
    **{
        tool: Key(str(number), "Choose a tool", (getattr(k, f"KEY_{number}"),), shift=None)
        for number, tool in enumerate(_NUMBERED_TOOLS, 1)
    },
    "arc": _letter("A", "Arc or ring"),
    "pen": _letter("P", "Pen"),
    "paint": _letter("B", "Paint squares"),
    "erase": _letter("B", "Erase squares", shift=True),
    "motion": _letter("O", "Motion: slide, spin or swing"),
    "checkpoint": _letter("C", "Checkpoint"),
    "key": _letter("K", "Key"),
    "door": _letter("D", "Door"),
    "landing": _letter("L", "Landing"),
}
OPEN = _letter("O", "Open another level", command=True)
SAVE_AS = _letter("S", "Save under another name", command=True, shift=True)
UNDO = _letter("Z", "Undo", command=True)
REDO = _letter("Y", "Redo", command=True)
REDO_TOO = _letter("Z", "Redo", command=True, shift=True)
CUT = _letter("X", "Cut", command=True)
PASTE_IN_PLACE = _letter("V", "Paste in place", command=True, shift=True)
DUPLICATE = _letter("D", "Duplicate", command=True)
SELECT_ALL = _letter("A", "Select all", command=True)
SELECT_NEXT = _letter("N", "Select the next thing")
DELETE = Key("Delete", "Delete (right-click removes a point)", (k.DELETE, k.BACKSPACE))
NUDGE = ARROWS._replace(help="Nudge; with Shift, ten times as far")
MIRROR = _letter("H", "Mirror left to right")
FLIP = _letter("V", "Mirror top to bottom")
ROTATE_RIGHT = _letter("R", "Rotate right")
ROTATE_LEFT = _letter("R", "Rotate left", shift=True)
LARGER = _letter("S", "Larger")
SMALLER = _letter("S", "Smaller", shift=True)
RAISE = EARLIER._replace(help="Earlier in its list")
LOWER = LATER._replace(help="Later in its list")
RENAME = Key("F2", "Rename, in the list of objects", (k.F2,))
FINISH = ENTER._replace(help="Finish a polygon or wall")
SNAP = _letter("G", "Grid and snap")
TEST = _letter("T", "Test whether it can be won")

TRAY = tuple(key._replace(help="Take a piece from the tray") for key in TOOLS.values())[:7]
PUT_DOWN = ENTER._replace(help="Put the piece down")
NEXT_PIECE = _letter("N", "Select the next piece")
REMOVE_PIECE = DELETE._replace(help="Remove the piece (or right-click)")
BEACON_EARLIER = EARLIER._replace(help="Visit this beacon earlier")
BEACON_LATER = LATER._replace(help="Visit this beacon later")
PIN = _letter("C", "Its place among the checkpoints")
LAUNCH = PAUSE._replace(help="Launch")
LAUNCH_TOO = ENTER._replace(help="Launch")
VERDICT = _letter("S", "Skip to the verdict")
RETRY = _letter("R", "Back to planning")
BRIEFING = _letter("B", "The mission's briefing")
HINT = _letter("Q", "Ask for a hint")
