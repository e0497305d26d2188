import pytest

from benchmarks.balance import HERE, Estimate, Lab, first_club_wins
from tests.support import cli


def test_its_rule_files_pass_their_examples():
    ran = cli(
        "validate",
        HERE / "replayed_final.rules",
        HERE / "new_season.rules",
        HERE / "unadvised_season.rules",
        "--json",
    )
    assert (ran.status, ran.json["examples"]["passed"]) == (0, 1)


def test_a_club_is_credited_from_both_seats():
    straight, swapped = Lab(0, 1).head_to_head("white", "red", 4)
    shares = straight.measures["a_wins"].mean, 1 - swapped.measures["a_wins"].mean
    assert first_club_wins(swapped).value == pytest.approx(50 * sum(shares))


@pytest.mark.parametrize(
    ("value", "reading"),
    [(50, "met"), (54, "met, within noise"), (56, "missed, within noise"), (40, "missed")],
)
def test_a_claim_is_judged_by_the_whole_interval(value, reading):
    assert Estimate(value, 2).within(45, 55) == reading
