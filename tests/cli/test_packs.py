import json
import shlex
from pathlib import Path

from smartrockets import Run, fly, load_level
from tests.helpers import ENDS, steady
from tests.packs.making import write_folder, write_zip

FILES = {"top/2_b.json": json.dumps(ENDS), "top/10_c.json": json.dumps(ENDS), "top/1_bad.json": "{]"}


def test_every_listed_path_works_as_a_level(cli, home):
    (home / "levels").mkdir(parents=True)
    write_zip(home / "levels/class", FILES)
    packs = {pack["name"]: pack["levels"] for pack in json.loads(cli("list --json"))["packs"]}
    assert [level["name"] for level in packs["lessons"][:2]] == ["open", "freeze"]
    bad, *good = packs["class"]
    assert "not valid JSON" in bad["error"] and [level["name"] for level in good] == ["2_b", "10_c"]
    for level in (packs["lessons"][1], *good):
        report = json.loads(cli(f"train {shlex.quote(level['path'])} --generations 1 --json"))
        assert report["level"] == level["title"]
    assert "class: 3 levels" in (text := cli("list class")) and "does not load" in text
    assert "no such pack" in cli("list wall", 1)


def test_check_takes_a_pack_and_goes_past_what_is_broken(cli):
    write_zip("class", FILES)
    Path("torn.zip").write_text("PK")
    errors = cli("check torn.zip class.zip", 1)
    assert "not a zip" in errors and "1_bad.json: line 1" in errors
    write_folder("good", {"a.json": json.dumps(ENDS), "pack.json": "{}"})
    assert cli("check good/a.json good/pack.json good").count("ok") == 1
    assert 'such as "good/a.json"' in cli("train good", 1)


def test_pack_writes_a_zip_in_the_order_given(cli):
    write_folder("class", FILES)
    assert "3 of 4 levels" in cli("pack cup class --out week.zip --author Ann")
    (pack,) = json.loads(cli("list week.zip --json"))["packs"]
    assert (pack["name"], pack["author"]) == ("week", "Ann")
    assert [level["name"] for level in pack["levels"]] == ["cup", "2_b", "10_c"]
    assert "--force" in cli("pack cup --out week.zip", 1)


def test_a_shared_line_works_as_a_level(cli):
    line = cli("share cup").strip()
    assert "ok (Cup" in cli(f"check {line}")
    assert json.loads(cli(f"train {line} --generations 1 --json --save a.run"))["level"] == "Cup"
    assert "cut short" in cli(f"render {line[:-20]} --out a.png", 1)


def test_the_summary_tells_of_the_goals_and_the_par_in_fuel(cli):
    goals = {"target": {"center": [300, 360], "max_speed": 400}, "par": {"fuel": 8}}
    Path("a.json").write_text(json.dumps(ENDS | goals))
    text = cli("train a.json --seed 1 --generations 3")
    assert "landed at" in text and "Fly it on 8 s of fuel: yes" in text


def test_python_takes_a_name_wherever_it_takes_a_level():
    genomes = steady(load_level("cup"), 1, 0)
    assert fly("cup", genomes).end.tolist() == fly(load_level("cup"), genomes).end.tolist()
    assert Run("lessons/cup").level == load_level("cup")
