from smartrockets.picture.obstacles import guide
from tests.missions.making import mission


def farthest_down(slide):
    piston = {"type": "rect", "center": [600, 500], "size": [20, 70], "slide": {"by": [0, -slide]}}
    return guide(mission(piston).obstacles[0])[:, 1].min()


def test_a_track_that_its_obstacle_would_hide_shows_how_far_the_obstacle_reaches():
    assert farthest_down(26) == 500 - 26 - 35
    assert farthest_down(300) == 500 - 300
