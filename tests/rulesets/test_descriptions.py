from tests.support import cli, write

MINE = """
expansion mine "Mine" for rivals
variant lift = 2 in 0..4
variant windy = off
value twice = 2 * lift
value live = A.creds
trait tall(height: number) "{lift} {twice} {windy} {height} {live} {of course} {xp}" for Player {
  add lift + height to strength(self)
}
cards Player from "mine.csv" into player_deck
"""


def test_a_description_is_filled_in_wherever_it_is_shown(tmp_path):
    write(tmp_path / "mine.csv", "name,position,xp,traits\nTower,attacker,3,tall(7)\n")
    options = ["rivals", "--with", write(tmp_path / "mine.rules", MINE), "--variant", "lift=3"]
    for command, height in (["names"], "{height}"), (["simulate", "--games", 1], "{height}"):
        assert f"3 6 off {height} {{live}} {{of course}} {{xp}}" in cli(*command, *options, "--json").out
    for command, height in ("cards", "7"), ("rulebook", "<var>height</var>"):
        cli(command, *options, "--mine", "--out", tmp_path / f"{command}.html")
        assert f"3 6 off {height} live" in (tmp_path / f"{command}.html").read_text(encoding="utf-8")
