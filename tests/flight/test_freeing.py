import gc
import logging

import pymunk

from smartrockets.flight.native import Queries


def queries():
    space = pymunk.Space()
    space.add(pymunk.Circle(space.static_body, 1))
    return Queries(space)


def test_nothing_in_a_space_can_be_collected_while_the_space_is_being_freed(caplog, monkeypatch):
    """pymunk walks raw pointers then. Another thread's garbage collection could free them, and crash."""
    freed = []

    def collect_as_another_thread_might(message, *arguments):
        if message.startswith("spacefree start"):
            before = len(caplog.records)
            gc.collect()
            freed.append([record.msg for record in caplog.records[before:]])

    owner = queries()
    gc.collect()
    caplog.set_level(logging.DEBUG, "pymunk")
    monkeypatch.setattr(pymunk.space._logger, "debug", collect_as_another_thread_might)
    del owner
    gc.collect()
    assert freed == [[]]
