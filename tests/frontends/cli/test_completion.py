import pytest
from click.shell_completion import ShellComplete

from superclub_dsl.frontends.cli.main import cli
from tests.support import write


def offered(line):
    *words, last = line.split(" ")
    items = ShellComplete(cli, {}, "superclub-dsl", "_COMPLETE").get_completions(words, last)
    return [item.value if item.type == "plain" else f"<{item.type}>" for item in items]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("va", ["validate", "variants"]),
        ("validate --wa", ["--watch"]),
        ("validate ", ["<file>"]),
        ("cards ", ["rivals", "superclub", "race.rules"]),
        ("cards far/", ["<file>"]),
        ("new mine --for su", ["superclub"]),
        ("variants rivals --with w", ["wildcards", "wet.rules"]),
        ("variants race.rules --variant ", ["laps"]),
        ("variants race.rules --with wet.rules --variant ", ["laps", "rain"]),
        ("variants nothing --variant ", []),
        ("cards rivals --type St", ["Staff"]),
    ],
)
def test_what_the_shell_is_offered(folder, line, expected):
    write("race.rules", 'game race for 2 seats\nvariant laps "Laps." = 3')
    write("wet.rules", 'expansion wet for race\nvariant rain "Rain." = on')
    write("broken.rules", "{{{")
    assert offered(line) == expected
