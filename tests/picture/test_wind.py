import numpy as np
import pytest

from smartrockets.level.fields import Wind
from smartrockets.picture import marks as m
from smartrockets.picture import theme
from smartrockets.picture.fields import field


@pytest.mark.parametrize(("force", "color"), [(500, theme.WIND), (1400, theme.WARNING), (3600, theme.BAD)])
def test_a_wind_is_coloured_by_its_strength_against_the_engines(force, color):
    wind = Wind(type="wind", center=(300, 300), size=(200, 100), force=(force, 0))
    assert np.allclose(field(wind, thrust=900)[-1, m.COLOR][:3], color[:3])
