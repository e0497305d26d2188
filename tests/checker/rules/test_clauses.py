"""Modifiers, hooks, traits and checks."""

import pytest

from tests.checker.arena import assert_passes, assert_reports, check, in_example

UNITS = "let a = new Unit { power: 2 } into A.row;let b = new Unit { power: 5, suit: moon } into B.row;"


@pytest.mark.parametrize(
    ("clauses", "condition"),
    [
        ("multiply price by 2;add 1 to price;set price to 4;subtract 2 from price", "price == 6"),
        ("keep price at most 12;multiply price by 3;add 1 to price", "price == 12"),
        ("keep price at most 12;keep price at least 20", "price == 12"),
        ("set price to 0.0001;multiply price by 0.1;multiply price by 10", "price == 0.0001"),
        ("set price to 1;set price to 2;set price to 3 when false", "price == 2"),
        ("forbid ready(any);allow ready(any)", "not a.ready"),
        ("allow ready(any u) when u.power == 0", "(a.ready supposing a.power = 0)"),
        ("add u.power to might(any u) when u.suit == moon", "a.might == 2 and b.might == 10"),
        ("add 1 to total(A, rear)", "total(A, rear) == 1 and total(B, rear) == 0 and A.total == 2"),
        ("add 1 to total(leader.next) when false;set price to 1", "price == 1"),
        ("add 1 to total(B)", "total(B, rear) == 1 and total(A) == 2"),
        ("add 1 to A.total;add 1 to arena.price", "A.total == 3 and B.total == 5 and price == 11"),
        ("set bonus to 2", "a.might == 4"),
        ('set card_text(any u: Unit) to "{u.power}";add "!" to card_text(any)', 'card_text(a) == "2!"'),
    ],
)
def test_modifiers_combine_in_stages(clauses, condition):
    assert_passes(f"rule r {{;{clauses};}}", f"{UNITS}expect {condition}")


def test_a_value_is_never_stale():
    declarations = (
        "trait aura for Unit { add 1 to might(any u) when u in self.neighbours };"
        "rule r { add A.gold to price }"
    )
    body = """let c = new Unit { traits: [aura] } into A.row;expect a.might == 3 and price == 10
        move c to A.row[3];A.gold = 5;expect a.might == 2 and price == 15
        move c to A.row[2];c.traits -= [aura];expect a.might == 2;c.traits += [aura];expect a.might == 3"""
    assert_passes(declarations, UNITS + body)


def hook(moment, word, more=""):
    return f'{moment} strike(any s, any n) {{;log += "{word} ";{more};}};'


@pytest.mark.parametrize(
    ("clauses", "log", "result"),
    [
        (
            hook("after", "a1") + hook("before", "b1") + hook("after", "a2") + hook("before", "b2"),
            "b1 b2 body a1 a2",
            "3",
        ),
        (hook("before", "b1", "cancel") + hook("before", "b2") + hook("after", "a"), "b1", "none"),
        (hook("before", "b", "return"), "b body", "3"),
        (hook("before", "b") + hook("instead of", "i", "return 7") + hook("after", "a"), "b i a", "7"),
        (
            hook("before", "b")
            + hook("instead of", "i1", "return strike(s, n + 1)")
            + hook("instead of", "i2", "return strike(s, n * 10)"),
            "b i2 i1 body",
            "31",
        ),
        (
            hook("instead of", "i", "strike(s, 1);return strike(s, 2)") + hook("after", "a"),
            "i body body a",
            "2",
        ),
        ("instead of strike(any s) { return strike(s) }", "body", "3"),
        ("instead of strike(B) { return 0 };instead of strike(any) when false { return 0 }", "body", "3"),
        ("after strike(any) { result += 1 };after strike(any) when result == 4 { result *= 2 }", "body", "8"),
        (hook("after", "a", "result = 9;return;result = 0"), "body a", "9"),
        ("after strike(A, 3) { strike(B) }", "body body", "3"),
    ],
)
def test_hooks(clauses, log, result):
    assert_passes(
        f"rule r {{;{clauses};}}", f'let n = strike(A, 3);expect log == "{log} ";expect n == {result}'
    )


BRAVE = "trait brave(level: number = 1) for Unit { add level to might(self) };"


@pytest.mark.parametrize(
    ("declarations", "body"),
    [
        (BRAVE, "a.traits = [brave(3)];b.traits = [brave];expect a.might == 5 and b.might == 6"),
        (BRAVE, "a.traits = [brave(3)];expect brave in a.traits and brave(2) not in a.traits"),
        (BRAVE, "a.traits = [brave];move a to A.hand;expect a.might == 2 and not active(a, brave)"),
        (
            BRAVE + "rule r { allow active(any u: Unit, brave) }",
            "a.traits = [brave];move a to deck;expect a.might == 3",
        ),
        (
            BRAVE + "rule r { forbid active(any u: Unit, any) when u.suit == moon }",
            "a.traits = [brave];b.traits = [brave];expect a.might == 3 and b.might == 5",
        ),
        ("trait t for Unit { add 1 to self.might }", "a.traits = [t];expect a.might == 3 and b.might == 5"),
        (BRAVE + "rule r { disable brave }", "a.traits = [brave];expect a.might == 2"),
        (
            "trait t for Unit always { add 1 to total(self.owner) };rule r { forbid active(any, any) }",
            "new Unit { traits: [t] } into A.hand;"
            "new Unit { traits: [t] } into A.hand;expect A.total == 4 and B.total == 5",
        ),
        (
            BRAVE + "trait hush for Spell { forbid active(any u: Unit, any) when u.owner != self.owner }",
            "a.traits = [brave];b.traits = [brave];"
            "new Spell { cost: 1, traits: [hush] } into A.book;expect a.might == 3 and b.might == 5",
        ),
        (
            'trait t for Unit { after rest() { log += "{self} " } }',
            "b.traits = [t];let d = new Unit { traits: [t] } into A.rear;"
            "let c = new Unit { traits: [t] } into A.row[3]"
            ';a.traits = [t];rest();expect log == "rest a c d b "',
        ),
        (
            "trait t for Unit { after rest() { for u in B.row + A.row where u != self { move u to deck } } }",
            "a.traits = [t];b.traits = [t];rest();expect a in A.row and b in deck",
        ),
        (
            "trait t for Unit { instead of strike(any s, any n) { return strike(s, n * 10 + self.power) } }",
            "a.traits = [t];b.traits = [t];let n = strike(A, 1);expect n == 152",
        ),
        ("rule r { disable sunny }", "leader = B;expect price == 10"),
        ("variant v = off { disable sunny;add 1 to price }", "leader = B;expect price == 110"),
        (
            "variant v = off { add 1 to price };rule r { set v to on when leader == A }",
            "leader = A;expect price == 11",
        ),
    ],
)
def test_traits_and_switches(declarations, body):
    assert_passes(declarations, UNITS + body)


@pytest.mark.parametrize(
    ("text", "code", "words"),
    [
        ("rule r { add 1 to total(any, @raer) }", "unknown-name", "`rear`"),
        ("rule r { add 1 to might(@unit) when unit.power > 1 }", "unknown-name", "any unit"),
        ("rule r { add u.power to @mihgt(any u) when u.suit == sun }", "unknown-name", "`might`"),
        ("rule r { after @strik(any s) { result = s.gold } }", "unknown-name", "`strike`"),
        ("rule r { instead of @strik(any s) { return 1 } }", "unknown-name", "`strike`"),
        ("rule r { add 1 to @unit.might }", "unknown-name", "any unit"),
        ("rule r { add 1 to @might() }", "arguments", "1 argument"),
        ("rule r { add n to @might(any, any n) }", "arguments", "has 2"),
        ("rule r { add 1 to might(@A) }", "wrong-type", "a Unit"),
        ("rule r { add 1 to might(any s: @Spell) }", "wrong-type", "never"),
        ("rule r { add 1 to total(any, @A.row) }", "whose-zone", "leave out"),
        ("rule r { add 1 to total(any x, any @x) }", "duplicate", "`x`"),
        ("rule r { add 1 to @strike(any) }", "wrong-target", "phase|after strike"),
        ("rule r { after @might(any) {} }", "wrong-target", "value|only phases"),
        ("rule r { add 1 to @power(any) }", "wrong-target", "field"),
        ("rule r { set @leader to A }", "wrong-target", "state|hook"),
        ("rule r { add 1 to @ready(any) }", "wrong-type", "`allow` or `forbid`"),
        ("rule r { forbid @price }", "wrong-type", "`add` or `set`"),
        ("rule r { set price to @sun }", "wrong-type", "a number"),
        ("rule r { add @roll d6 to price }", "dice-in-value", "a modifier"),
        ("rule r { add 1 to might(@self) }", "misplaced", "trait"),
        ("rule r { after rest() { @cancel } }", "misplaced", "`before`"),
        ("rule r { before strike(any) { A.gold = @result } }", "misplaced", "`after`"),
        ("rule r { after strike(any) { @return 1 } }", "no-result", "`result`"),
        ("rule r { before strike(any, any n) { @n = 2 } }", "not-assignable", "instead of"),
        ("rule r { disable @suny }", "unknown-name", "`sunny`"),
        ("trait t for Unit { @disable sunny }", "misplaced", "forbid active"),
        (
            "trait t(n: number) for Unit {};phase p { new Unit { traits: @[t] } into deck }",
            "arguments",
            "t(n)",
        ),
        ("trait t for Spell {};phase p { new Unit { traits: @[t] } into deck }", "wrong-type", "a Spell"),
        ("rule r { add 1 to might(any u) when @u.might > 4 }", "cycle", "might → might"),
        ("rule r { add @A.total to might(any) }", "cycle", "might → total → might|arena.rules:15"),
        ("value a = b + 1;value b = @a + 1", "cycle", "b → a → b"),
        ("value a = @a + 1", "cycle", "a → a"),
        ("value a(n: number) = if n < 1 then 1 else n * @a(n - 1)", "cycle", "a → a"),
        ("value a = [b][1];value b = c.power;value c = A.row[@a]", "cycle", "c → a → b → c"),
        ("rule r { set bonus to @might(A.row[1]) }", "cycle", "bonus → might → bonus"),
        ("trait t for Unit { @forbid active(any u: Unit, any) when u != self }", "cycle", "`always`"),
        ("rule one { disable two };rule two { @disable one }", "cycle", "disable one another"),
        (
            "trait t for Unit { forbid active(any s: Spell, any) when s.owner != self.owner }"
            ";trait w for Spell { @forbid active(any u: Unit, any) when u.owner != self.owner }",
            "cycle",
            "`always`",
        ),
        (
            in_example("rest()", "rule echo { after rest() { @rest() } }"),
            "limit",
            "`echo` keeps setting off `rest`",
        ),
        (
            in_example("let n = price", "rule r { add @leader.gold to price }"),
            "none",
            "in rule r|in value price",
        ),
        ("rule r { forbid active(any @Unit, any) }", "misleading-name", "any unit: Unit"),
        ("rule r { add 1 to total(any, any @rear) }", "misleading-name", "leave out `any`"),
    ],
)
def test_refused(text, code, words):
    assert_reports(text, code, words)


@pytest.mark.parametrize(
    ("text", "code", "words"),
    [
        ("trait t for Unit { @add 1 to total(any) }", "no-self", "self.owner"),
        ("rule r { add count(A[rear]) to total(any, any @rear) }", "misleading-name", "leave out `any`"),
        ("rule r { @instead of strike(any) { rest() } }", "missing-return", "return none"),
    ],
)
def test_doubted(text, code, words):
    assert_reports(text, code, words, "warning")


@pytest.mark.parametrize(("verb", "severity"), [("warn about", "warning"), ("refuse", "error")])
def test_a_check_reports_at_the_cards_row(folder, verb, severity):
    (folder / "units.csv").write_text("name,power\nAnn,1\nBo,9\n")
    (found,) = check(
        'cards Unit from "units.csv" into deck;'
        f'rule r {{ {verb} any u: Unit "{{u.name}} is {{u.might}}." when u.might > 5 }}'
    ).diagnostics
    assert (found.severity, found.message, found.location[:2]) == (severity, "Bo is 9.", ("units.csv", 3))
