from tests.helpers import level_with, wall

CUP = wall([400, 520], [950, 520], [950, 0], thickness=30)
EVERYTHING = {"beacon": 3, "no_go": 1, "fan": 2, "bumper": 1, "magnet": 1, "elitism": 1, "mutation": 1}


def mission(*obstacles, **keys):
    ends = {"start": [120, 200], "target": {"center": [1160, 200]}}
    return level_with(*obstacles, **ends | {"name": "Test", "tray": EVERYTHING, "budget": 800} | keys)


def piece(kind, x, y, **keys):
    return {"type": kind, "center": [x, y], **keys}


def beacon(x, y, **keys):
    return piece("beacon", x, y, **keys)
