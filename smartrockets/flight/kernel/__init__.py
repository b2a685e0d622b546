"""The flight itself: one rocket at a time, and one step at a time.

It is compiled, checks no index and makes no array. All that it reads and writes is in `flight/tables.py`.
"""

from smartrockets.arrays import box_gap, turned
from smartrockets.compiled import jit
from smartrockets.flight.goals import checkpoints_in, keys_in
from smartrockets.level.fields import blown, pulled
from smartrockets.level.motion import angle_at, pivot_at

for _shared in (box_gap, turned, checkpoints_in, keys_in, blown, pulled, angle_at, pivot_at):
    jit(_shared)
