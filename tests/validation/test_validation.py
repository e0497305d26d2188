import pytest

from superclub_dsl.validation.validation import validate
from tests.checker.arena import expansion
from tests.checker.on_disk import lay_out
from tests.support import validated, write


def codes(report):
    return [each.code for each in report.diagnostics]


def test_a_folder_is_checked_whole_and_each_mistake_is_said_once(folder):
    lay_out()
    write("arena/part.rules", 'module part "P" for arena\nvalue v = nope')
    write("one.rules", expansion("one", 'use "arena/part.rules"'))
    write(".hidden/junk.rules", "junk")
    report = validate([folder, "one.rules"])
    assert (len(report.files), codes(report)) == (4, ["unknown-name"])


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("", "syntax"),
        ('expansion mine "M" for nowhere\nvalue v = unknown_there', "unknown-file"),
        ('module other "M"', "header"),
        ('game mine "M" for 2..27 seats', "limit"),
        ('game mine "M" for 2 seats\nphase main(n: number) {}', "arguments"),
        ('module mine "M"\nuse "absent.rules"\nvalue v = from_there', "missing-file"),
    ],
)
def test_a_files_own_mistakes(text, code):
    assert codes(validated(mine=text)) == [code]


def test_a_rules_file_reads_only_rules_and_card_lists(folder):
    lay_out()
    write("notes.md", "private words")
    write("mine.rules", expansion("mine", 'use "notes.md";cards Unit from "notes.md" into deck'))
    report = validate(["mine.rules"])
    assert codes(report) == ["unreadable", "unknown-format"]
    assert "private words" not in str(report.diagnostics)


# Slips that a designer of an expansion is likely to make, against a bundled game.
SLIPS = [
    ("rule r { add 2 to total(any, atack) }", "`attack`"),
    ("rule r { add 2 to strength(any p) when p.potentail > 3 }", "`potential`"),
    ("variant v = off { forbid selable(any) }", "`sellable`"),
    ("rule r { forbid sellable(any p) when p.position == attack }", "never be equal"),
    ("rule r { multiply chemistry_bonus(any) by 2 }", "2 arguments"),
    ('rule r { before total(any, any) { say "!" } }', "only phases"),
    ("rule r { subtract roll d4 from total(any, any) }", "dice"),
    ("rule r { add 1 to strength(any p) when total(p.owner, attack) > 9 }", "depends on itself"),
    ("rule r { forbid sellable(self) }", "trait"),
    ("rule r { set out_of_position to 1,5 }", "1.5"),
    ("use powerhouse", "`powerhouses`"),
    ("rule r {\n  add 2 to strength(any)", "}"),
]


@pytest.mark.parametrize(("text", "words"), SLIPS)
def test_a_slip_is_one_error_on_the_designers_line(text, words):
    (found,) = validated(mine=f'expansion mine "M" for rivals\n{text}').diagnostics
    assert (found.severity, found.location[:2]) == ("error", ("mine.rules", 2))
    assert words in f"{found.message} {found.help}"


def test_a_bundled_games_own_parts_are_checked_in_full():
    (checked,) = validate(["rivals"]).checked
    assert checked.context.unfinished == {}
    assert len(checked.own) > 5
