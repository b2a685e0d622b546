"""How long the download takes to show its title screen. Run tools/bundle.py first. It needs Xvfb."""

import statistics
import tempfile
import time
from pathlib import Path

import psutil
from PIL import ImageGrab
from pyvirtualdisplay import Display

PROGRAM = Path(__file__).parents[1] / "dist" / "smartrockets" / "smartrockets"
BLANK_COLORS = 16
"""A screen with more colours than this has had its first frame."""


def seconds_to_title(display: str, home: str) -> tuple[float, float]:
    """By the clock, and of the processor."""
    began = time.perf_counter()
    with psutil.Popen([PROGRAM], env={"DISPLAY": display, "SMARTROCKETS_HOME": home}) as game:
        while ImageGrab.grab(xdisplay=display).getcolors(BLANK_COLORS) and game.poll() is None:
            time.sleep(0.04)
        seconds = time.perf_counter() - began, sum(game.cpu_times()[:2])
        game.terminate()
    if game.returncode:
        raise SystemExit("the game did not start")
    return seconds


if __name__ == "__main__":
    with Display(size=(1280, 800), extra_args=["-noreset"]) as screen, tempfile.TemporaryDirectory() as home:
        times = [seconds_to_title(screen.new_display_var, home) for _ in range(5)]
    clock, processor = map(statistics.median, zip(*times))
    print(f"Medians of five: {clock:.2f} s by the clock, and {processor:.2f} s of processor time")
