import numpy as np
import pytest

from smartrockets.level.fields import Wind
from smartrockets.picture import marks as m
from smartrockets.picture import theme
from smartrockets.picture.fields import Sign, field


@pytest.mark.parametrize(("force", "color"), [(500, theme.WIND), (1400, theme.WARNING), (3600, theme.BAD)])
def test_a_wind_is_coloured_by_its_strength_against_the_engines(force, color):
    wind = Wind(type="wind", center=(300, 300), size=(200, 100), force=(force, 0))
    assert np.allclose(field(wind, Sign(300 + 300j, force / 900, 16))[-1, m.COLOR][:3], color[:3])


def test_no_arrow_crosses_a_winds_sign():
    wind, sign = Wind(type="wind", center=(300, 300), size=(320, 64), force=(500, 0)), Sign(300 + 300j, 2, 16)
    ends = field(wind, sign).view(np.complex64)[6:, :2]  # after its fill and its rim
    assert len(ends) and not sign.touches(ends, 0).any()
