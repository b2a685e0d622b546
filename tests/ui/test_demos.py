def test_typing_a_phrase_and_evolving_it_beside_the_rockets(player):
    player.title()
    player.click("Evolve a phrase")
    player.click("Phrase")
    player.send("on_text_motion", 0xFF08)  # Backspace
    player.press("enter")
    assert player.reads("type from 1 to 500")
    player.fill("Phrase", "Süß!")
    player.press("t")
    player.settle()
    assert player.screen.background.run.result == "Süß!" and player.reads("Matched in")
    player.press("d")
    player.settle()
    assert all(player.reads(step) for step in ("Population", "Fitness", "Selection", "Crossover", "Mutation"))
    assert player.screen.text.run.phrase == "Süß!" and player.screen.rockets.run.generation == 1


def test_dragging_the_goal_drawing_walls_and_remembering_switches(player):
    player.title()
    player.click("Evolve dots")
    player.settle()
    at = player.screen.panel.camera.to_screen
    player.drag(at(5.5 + 40.5j), at(20.5 + 60.5j))
    player.settle()
    player.drag(at(50 + 20j), at(50 + 70j))
    player.settle()
    board = player.screen.background.run.board
    assert board.goal == (20, 60) and {(50, y) for y in range(20, 70)} <= board.walls
    player.drag(at(50 + 10j), at(50 + 75j), button=4)
    player.settle()
    assert not player.screen.background.run.board.walls
    player.press("s")
    player.click("Diagonal moves")
    player.press("escape")
    player.click("Evolve dots")
    player.settle()
    assert player.screen.background.run.board.move_count == 9
