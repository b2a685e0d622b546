"""Working a bench as a mouse would."""

from smartrockets.editor.document import Document
from smartrockets.editor.workbench import Workbench
from tests.helpers import level_with


def bench_with(*obstacles, **keys):
    return Workbench(Document(level_with(*obstacles, **keys)))


def drag(bench, start, *way, add=False):
    bench.press(start, add)
    for point in way:
        bench.hover(point)
    bench.release(way[-1] if way else start)


def click(bench, *points):
    for point in points:
        drag(bench, point)


def take(bench, tool, mode=None):
    bench.choose(tool)
    if mode:
        bench.mode = mode


def handle(bench, tip):
    return next(each.place for each in bench.handles() if each.tip.startswith(tip))
