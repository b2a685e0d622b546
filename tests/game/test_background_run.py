import math
import threading
import time

from smartrockets import Run, Settings, load_level
from smartrockets.game.problems import rockets_in_background


def test_what_is_known_is_never_more_than_one_generation_behind():
    background = rockets_in_background(lambda: Run(load_level("wall"), Settings(population=50), seed=7))
    while background.run is None:
        time.sleep(0.01)
        background.poll()
    assert background.known is None
    arrived = threading.Event()
    background.advance(math.inf, until_solved=True)
    background.read(lambda run: arrived.set())
    assert arrived.wait(60)
    background.poll()  # as a window would that drew no frame meanwhile
    assert background.known.generation == background.run.generation - 1 > 2
    assert background.run.champion.arrived and not background.known.champion.arrived
    background.close().result()
