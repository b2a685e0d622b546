import pytest

from smartrockets import load_level, train
from smartrockets.game.coach import loss
from smartrockets.game.debrief import debrief
from smartrockets.game.stars import NO_STARS, lost


def lost_try(name, changes):
    level = load_level(name)
    seed = level.opening_seed or level.usual_seed
    return train(level, changes, seed=seed, generations=1000, callback=lambda run: any(lost(run)))


def explained(run):
    return debrief(run, run.level.par.flights if lost(run)[1] else run.level.par.within)


@pytest.mark.parametrize(
    "name, changes, words",
    [
        ("open", {"population": 1000}, "One generation of 1,000 already takes more than 390 flights."),
        ("open", {"selection": "tournament"}, "Only the first generation flew in time"),
        ("open", {"population": 50}, "but not by enough"),
        ("handful", {"population": 500}, "2,900 flights made only 5 generations; they got further"),
        ("handful", {}, "You made no change. The rockets were nearly all alike"),
        ("amnesia", {"population": 50}, "Gains were not kept"),
        (
            "sidestep",
            {"sharpness": 60},
            "from generation 3 to the star's limit at 19; they ended in much the same place",
        ),
        ("short_fuse", {"genes": 36}, "sooner than with no change but not soon enough"),
        ("needle", {"route": True}, "with no change they arrive sooner"),
        ("backtrack", {"refine": True}, "Refinement acts only after an arrival"),
        ("open", {"best_k": 3}, "Best k did nothing: only used with selection set to best."),
        ("feather", {"selection": "tournament"}, "too fast to land"),
        ("weeds", {}, "You made no move."),
    ],
)
def test_a_lost_try_is_told_from_its_evidence(name, changes, words):
    assert words in explained(lost_try(name, changes))


def test_the_figure_for_no_change_is_that_of_the_same_seed():
    run = lost_try("slingshot", {"mutation": 0.3})
    plain = train("slingshot", seed=run.seed, generations=1000, until_arrival=True)
    assert f"sooner, after {plain.first_arrival.flights:,} flights" in explained(run)


def test_flights_after_the_deadline_do_not_change_the_reason():
    run = lost_try("sidestep", {"sharpness": 60})
    before = explained(run)
    for _ in range(10):
        run.step()
    assert explained(run) == before and before in loss(run, NO_STARS, before)


def test_refinement_is_not_called_idle_beside_niches():
    run = train("maze", {"niches": True, "refine": True}, seed=1, generations=12)
    assert explained(run) and "Refinement" not in explained(run)


def test_a_move_is_compared_with_none_unless_it_came_too_late():
    early, late = train("weeds", generations=1), lost_try("weeds", {})
    for run in (early, late):
        run.cull([0])
    while not lost(early)[1]:
        early.step()
    assert "with no move" in explained(early) and "no move in time" in explained(late)


def test_a_run_that_was_changed_on_the_way_is_not_explained():
    run = lost_try("handful", {"population": 500})
    run.change(settings=run.settings.changed({"population": 100}))
    assert not explained(run)
