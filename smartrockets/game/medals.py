"""The medals for flying a level by hand."""

from smartrockets.level import Level

_SILVER = 1.5
"""Times the par."""


def medal_times(level: Level) -> dict[str, float]:
    """The seconds within which each better medal is won. Bronze is for any arrival."""
    if level.par.time is None:
        return {}
    return {"gold": level.par.time, "silver": _SILVER * level.par.time}


def medal(level: Level, time: float) -> str:
    return next((name for name, within in medal_times(level).items() if time <= within), "bronze")


def next_medal(level: Level, time: float | None) -> str:
    """What it takes to do better than that time, in words."""
    if time is None:
        return "Arrive for a medal."
    missing = [(name, within) for name, within in medal_times(level).items() if time > within]
    return "{} is {:.2f} s.".format(*missing[-1]).capitalize() if missing else ""


def medal_news(level: Level, time: float, record: float | None) -> str:
    """What an arrival has earned, given the record before it."""
    if record is not None and time >= record:
        return f"Your record stands at {record:.2f} s."
    won = medal(level, time)
    news = "A new record!" if record is not None and won == medal(level, record) else f"A {won} medal!"
    return f"{news} {next_medal(level, time)}".strip()
