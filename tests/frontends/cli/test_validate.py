import pytest

from tests.checker.arena import expansion
from tests.checker.on_disk import lay_out
from tests.support import cli, write


@pytest.fixture(autouse=True)
def files(folder):
    lay_out()
    write(
        "mine.rules",
        expansion("mine", 'example "Cheap" { expect price == 10 };example "Plain" { expect bonus == 0 }'),
    )


def test_success_goes_to_standard_output():
    assert cli("validate", "mine.rules") == (
        0,
        "OK mine.rules (for arena): no errors, 2 examples passed\n",
        "",
    )


def test_a_mistake_shows_its_line_and_a_suggestion():
    write("mine.rules", expansion("mine", "value v = prise"))
    ran = cli("validate", "mine.rules")
    assert (ran.status, ran.out) == (1, "Failed mine.rules (for arena): 1 error\n")
    assert [line.strip() for line in ran.err.strip().splitlines()] == [
        "error[unknown-name]: there is no zone or value called `prise`",
        "--> mine.rules:2:11",
        "|",
        "2 | value v = prise",
        "|           ^^^^^ did you mean `price`?",
    ]
    (found,) = cli("validate", "mine.rules", "--json").json["diagnostics"]
    assert (found["severity"], found["file"], found["line"], found["column"]) == (
        "error",
        "mine.rules",
        2,
        11,
    )


@pytest.mark.parametrize(
    ("options", "status", "passed", "failed"),
    [
        (["--example", "cheap"], 0, 1, 0),
        (["--example", "Dear"], 1, 0, 0),
        (["--variant", "bonus=1"], 1, 1, 1),
        (["--variant", "nope"], 1, 0, 0),
        (["--with", "dear.rules"], 1, 1, 1),
        (["--with", "absent.rules"], 1, 0, 0),
    ],
)
def test_options(options, status, passed, failed):
    write("dear.rules", expansion("dear", "rule r { add 1 to price }"))
    ran = cli("validate", "mine.rules", "--json", *options)
    assert (ran.status, ran.json["examples"], ran.err) == (status, {"passed": passed, "failed": failed}, "")


def test_a_warning_alone_is_no_failure():
    write("mine.rules", expansion("mine", "trait t for Unit { add 1 to price }"))
    ran = cli("validate", "mine.rules")
    assert ran.status == 0 and "warning[no-self]" in ran.err and "1 warning" in ran.out


def test_a_missing_file_is_the_inputs_fault_and_a_missing_argument_is_wrong_usage():
    assert (cli("validate", "absent.rules").status, cli("validate").status) == (1, 2)
