import pytest

# What has been typed, what must be offered, and what must not.
CASES = [
    ("rule r { add 1 to | }", "might bonus limit active", "fight row sun true"),
    ("rule r {\n  add 1 to mi|\n}", "might", "fight"),
    ("rule r {\n  add 1 to mi|", "might", "fight"),
    ("rule r { set mi|", "might", "fight"),
    ("rule r {\n  multiply |\n}", "might", "fight"),
    ("rule r {\n  keep |\n}", "might", "fight"),
    ("rule r {\n  add |\n}", "bonus count", "add"),
    ("rule r {\n  after |\n}", "fight main", "might"),
    ("rule r {\n  instead of fi|(any) {\n    return 1\n  }\n}", "fight", "might"),
    ("rule r {\n  after fight(|\n}", "any A", "self"),
    ("trait t for Unit {\n  set might(|\n}", "any self", ""),
    ("trait t for Unit {\n  add 1 to self.|\n}", "might", "fight"),
    ("trait t(level: number) for Unit {\n  add le| to might(self)\n}", "level self", ""),
    ("rule r {\n  add 1 to might(any u) when u.|\n}", "power suit might owner", "row u true"),
    ("rule r {\n  add 1 to might(any u) when u.owner.|\n}", "row next", "power deck"),
    ("rule r {\n  add 1 to might(any u)\n    when u.suit == |\n}", "moon u", ""),
    ("rule r {\n  add 1 to might(any u: |\n}", "Unit", "might"),
    ("rule r {\n  after fight(any s) {\n    if s.|\n  }\n}", "row", "power"),
    ('rule r {\n  after fight(any s) {\n    if count(s.| {\n say "x"\n }\n  }\n}', "row", "power"),
    ("rule r {\n  after fight(any s) {\n    |\n  }\n}", "result s fight let say", "cancel expect disable"),
    ("rule r {\n  before fight(any s) {\n    ca|\n  }\n}", "cancel", "result"),
    ('phase p(u: Unit) {\n  say "é😀 {u.|\n}', "power", "u"),
    ('phase p(u: Unit) {\n  say "{u.po|} left"\n}', "power", "u"),
    ("phase p(u: Unit) {\n  move u.|\n}", "power", ""),
    ("phase p(u: Unit) {\n  move u to A.|\n}", "row", "power"),
    ("phase p {\n  for u in A.row where u.|\n}", "suit", ""),
    ("phase p {\n  A chooses u from A.row prefer u.|\n}", "power", ""),
    ("phase p {\n  new Unit { | } into deck\n}", "power name", "owner true"),
    ("phase p {\n  new Unit { power: 1, su|\n}", "suit", "owner"),
    ("phase p {\n  new |\n}", "Unit", "might"),
    ("value v = sum(u.| for u in A.row)", "power", ""),
    ("value v = sum(u.power for u in A.|", "row", ""),
    ("value v(u: Unit) = max(1, if u.|", "power", ""),
    ("value v = 1..|", "bonus", ""),
    ("value v = parts.|", "limit", "might"),
    ("value v(u: |", "Unit Suit number Seat", "might"),
    ("state s: |", "Unit number", "might"),
    ("rule r { disable | }", "sunny brave", "might true"),
    ("rule r overrides duel.| {}", "sunny", "might"),
    ('cards Unit from "units.csv" into |', "deck row", "might"),
    ('example "E" with |', "bonus", "might"),
    ('example "E" {\n  ex|\n}', "expect dice fight", "return"),
    ("use |", "extra wildcards", "draft might"),
    ("value v = playing |", "extra", "might"),
    ("|", "rule value trait", "add let might"),
    ("for duel {\n  ru|\n}", "rule", "add"),
    ("rule r {\n  |\n}", "add before", "rule let might"),
    ("rule r { | }", "add before", "rule let"),
    ("rule r {\n  add 1 t|\n}", "to", "might"),
    ("rule r {\n  fin|\n}", "finally", "fight"),
    ("rule r {\n  finally |\n}", "fight main", "might"),
    ("rule r {\n  finally fight(any s) when res|\n}", "result s", ""),
    ("rule r {\n  finally fight(any s) {\n    |\n  }\n}", "result s say", "cancel"),
    ("ty|", "type", ""),
    ("type Row = |", "Unit number", "might"),
    ("type Row = Zone of Unit\nvalue v(r: |", "Row", "might"),
    ("rule r {\n  after fight(any s) once per |\n}", "fight main", "might true"),
    ("rule r {\n  after fight(any s) once per fight if |\n}", "s A result", ""),
    ('rule r {\n  after fight(any s) if s agrees "{s.|\n}', "row", "power"),
    ("rule r {\n  after fight(any s) if s agrees prefer |\n}", "result bonus", ""),
    ("rule r {\n  after fight(any s) if s ag|\n}", "agrees", "might"),
    ("state s: number = 0 resets after |", "fight", "might true"),
    ("extend Seat {\n  n: number = 0 resets after fi|\n}", "fight", "might true"),
    ("phase p {\n  if A ag|\n}", "agrees", "might"),
    ("phase p {\n  if A agrees prefer |\n}", "bonus", ""),
    ("phase p {\n  A chooses u from A.row ta|\n}", "taking", "might"),
    ("phase p {\n  A chooses u from A.row taking |\n}", "bonus", ""),
    ("phase p {\n  A chooses u from A.row taking 2 as few\n  move f|\n}", "few", "u"),
    ("phase p {\n  A chooses u from A.row, n from 1..u.|\n}", "power", ""),
    ("phase p {\n  sh|\n}", "show shuffle", "break"),
    ("phase p {\n  show A.|\n}", "row previous", ""),
    ('phase p {\n  say "x" to |\n}', "A seats", ""),
    ("phase p {\n  while true {\n    br|\n  }\n}", "break", ""),
    ("phase p(u: Unit) {\n  new copy of |\n}", "u", ""),
    ("rule r {\n  allow |\n}", "visible", "fight"),
    ("rule r {\n  set |\n}", "payoff card_prose", "fight"),
    ("value v = |", "winners distinct", ""),
    ("un|", "unit", ""),
    ('unit "hp" |', "for", "sheet reading"),
    ('unit "hp" for |', "Unit", "might true Suit"),
    ('unit "hp" for Unit.|', "power hit_points", "suit name"),
    ('unit "hp" for Unit.power, |', "Unit", "might true"),
    ('cards Unit from "units.csv" |', "sheet into", "might"),
    ('cards Unit from "units.csv" sheet "S" into |', "deck", "might copies"),
    ('cards Unit from "units.csv" into deck |', "reading", "might"),
    ('cards Unit from "units.csv" into deck\n  re|', "reading", "might"),
    ('cards Unit from "units.csv" into deck reading "A" |', "as", "power"),
    ('cards Unit from "units.csv" into deck reading "A" as |', "power traits copies", "might true"),
    ('cards Unit from "units.csv" into deck\nreading "A" as power, "B" as s|', "suit", "sun"),
    ("value broken = (\nvalue v = bo|", "bonus", ""),
]


@pytest.mark.parametrize(("typed", "offered", "left_out"), CASES)
def test_what_fits_is_offered(desk, typed, offered, left_out):
    labels = {item["label"] for item in desk.ask("complete", *desk.typing(typed))["items"]}
    assert set(offered.split()) <= labels
    assert not labels & set(left_out.split())


@pytest.mark.parametrize(
    "typed", ["# mi|", 'value v "mi|" = 1', 'phase p { say "mi|', "value v = 1|", "value mi| = 1"]
)
def test_nothing_is_offered_in_prose_numbers_or_new_names(desk, typed):
    assert desk.ask("complete", *desk.typing(typed))["items"] == []


@pytest.mark.parametrize(
    ("typed", "snippet"),
    [
        ("rule r { add 1 to mi|", "might(${1:any unit})"),
        ("rule r { add 1 to mi|gth(any) }", None),
        ("value v = mi|", None),
    ],
)
def test_a_pattern_comes_with_its_arguments(desk, typed, snippet):
    (item,) = [
        item for item in desk.ask("complete", *desk.typing(typed))["items"] if item["label"] == "might"
    ]
    assert item["snippet"] == snippet
    assert (item["signature"], item["description"]) == (
        "value might(unit: Unit) -> number",
        "How hard it hits.",
    )


def test_the_nearest_names_come_first(desk):
    items = desk.ask("complete", *desk.typing("value zebra = 1\nvalue v(zulu: number) = |"))["items"]
    assert [item["label"] for item in items[:3]] == ["zulu", "v", "zebra"]


def test_a_clause_need_not_be_indented(desk):
    items = desk.ask("complete", *desk.typing("rule r {\nadd 1 to mi|\n}"))["items"]
    assert "might" in [item["label"] for item in items]
