import pytest

from superclub_dsl.frontends.cli.display.bars import MOST_ROWS, bar_lines, can_draw_blocks
from superclub_dsl.frontends.cli.display.terminal import Paint
from tests.support import cli, write


@pytest.fixture
def table(folder):
    write(
        "coin.rules",
        """
        game coin "Coin" for 2 seats
        variant edge "A's winning faces." = 3 in 0..4
        state face: number = 0
        phase main() {
          face = roll d4
          end game with if face <= edge then A else none
        }
        """,
    )
    return write("table.yaml", 'game: coin.rules\nrun: main()\nshow: [face / 2, "face > 1"]\n')


def test_the_chart(table):
    ran = cli("odds", table)
    assert ran.out.splitlines()[:3] == [
        "result",
        "  A      75.00%  3/4  " + "#" * 57,
        "  none   25.00%  1/4  " + "#" * 19,
    ]
    assert ran.out.endswith("Exact.\n")


def test_json_keys_are_written_as_in_the_language(table):
    assert cli("odds", table, "--json", "--variant", "edge=1").json == {
        "diagnostics": [],
        "exact": True,
        "cut_off": 0,
        "result": {"A": 0.25, "none": 0.75},
        "show": {
            "face / 2": dict.fromkeys(["0.5", "1", "1.5", "2"], 0.25),
            "face > 1": {"false": 0.25, "true": 0.75},
        },
        "figures": {
            "face / 2": {
                "mean": 1.25,
                "spread": pytest.approx((5 / 16) ** 0.5),
                "at_least": {"0.5": 1, "1": 0.75, "1.5": 0.5, "2": 0.25},
            }
        },
    }


@pytest.mark.parametrize(("options", "within"), [((), 1e-9), (("--max-states", 0, "--samples", 4000), 0.06)])
def test_a_number_has_a_mean_and_one_that_may_be_none_has_not(table, options, within):
    write(table, 'game: coin.rules\nrun: main()\nshow: [face - 3, "if face > 1 then face else none"]\n')
    [(shown, figures)] = cli("odds", table, "--json", *options).json["figures"].items()
    assert (shown, figures["mean"]) == ("face - 3", pytest.approx(-0.5, abs=within))
    assert figures["at_least"] == pytest.approx({"-2": 1, "-1": 0.75, "0": 0.5, "1": 0.25}, abs=within)


def test_sampling_is_announced_with_its_margin(table):
    options = ["odds", table, "--max-states", 2, "--samples", 400]
    assert "400 samples (--samples), and each is within 4.9 percentage" in " ".join(cli(*options).out.split())
    data = cli(*options, "--json").json
    assert (data["exact"], data["samples"], data["margin"]) == (False, 400, pytest.approx(0.049))


def test_fixed_dice_are_announced(table):
    write(table, "game: coin.rules\nrun: main()\ndice: [4]\n")
    out = cli("odds", table).out
    assert "none  100.00%" in out
    assert "fixes the first 1 die" in out


@pytest.mark.parametrize(("seats", "status"), [("human,greedy", 2), ("", 2), ("random,random,random", 1)])
def test_wrong_seats(table, seats, status):
    ran = cli("odds", table, "--seats", seats)
    assert (ran.status, ran.out) == (status, "")
    assert "seat" in ran.err


@pytest.mark.parametrize("blocks", [True, False])
def test_any_chart_fits_and_stays_text(blocks):
    weights = {"\x1b[2J" + "long" * 30: 10**9, "two\nlines": 5000} | {str(n): 1 for n in range(100)}
    lines = list(bar_lines(weights, sum(weights.values()), True, Paint(), blocks))
    assert len(lines) == MOST_ROWS
    assert max(map(len, lines)) == 79
    assert all(line.isprintable() for line in lines)
    assert ">99.99%" in lines[0]
    assert lines[-1].split() == ["(63", "others)", "<0.01%"]


def test_blocks_are_drawn_only_where_all_of_them_can_be():
    assert [can_draw_blocks(each) for each in ("utf-8", "cp437", "ascii", None)] == [
        True,
        False,
        False,
        False,
    ]


@pytest.mark.parametrize(
    ("weights", "shown"),
    [
        ({"A": 10_000}, [">99.9%"]),
        ({"A": 200}, [">98.5%"]),
        ({"A": 9_999, "B": 1}, [">99.9%", "<0.1%"]),
    ],
)
def test_samples_never_show_as_certain_or_impossible(weights, shown):
    lines = bar_lines(weights, sum(weights.values()), False, Paint(), False)
    assert [line.split()[1] for line in lines] == shown
