"""A front end that has only JSON can reach every use case."""

import json

from superclub_dsl.base.watch import Watch
from superclub_dsl.lab.comparison import compare
from superclub_dsl.lab.report import report_page
from superclub_dsl.lab.simulation import simulate
from superclub_dsl.publish.documents import cards, rulebook
from superclub_dsl.publish.scaffolding import new_expansion
from superclub_dsl.rulesets.catalogue import names, variants
from superclub_dsl.validation.formatting import format_files
from superclub_dsl.validation.validation import validate_files
from tests.lab.games import DRAFT, DUEL
from tests.support import write


def call(use_case, *arguments):
    result = use_case(*json.loads(json.dumps(arguments)))
    assert json.loads(json.dumps(result)) == result
    return result


def test_an_expansion_is_started_checked_and_printed(folder):
    main = call(new_expansion, "mine", ["rivals"])["main"]
    spec = {"game": "rivals", "options": {"expansions": [main], "variants": [("match_limit", 2)]}}
    assert call(format_files, [main], False)["unchanged"] == [main]
    assert call(validate_files, [main], {})["games"] == ["rivals"]
    assert [each["value"] for each in call(variants, spec)["variants"] if each["chosen"]] == [2]
    assert call(names, spec, "strenght")["suggestion"] == "did you mean `strength`?"
    listed = call(cards, spec, None, [], True)
    assert sum(row["copies"] for grid in listed["grids"] for row in grid["rows"]) == len(listed["cards"]) > 0
    assert [each["name"] for each in call(rulebook, spec, None, True)["chapters"]] == ["mine"]


def test_figures_that_went_through_json_make_a_report(folder):
    spec = {"game": str(write("duel.rules", DUEL)), "options": {}}
    assert call(simulate, spec, 30)["games"] == 30
    assert "edge=3" in report_page(call(compare, spec, [("edge", 3)], [], 30))


def test_a_stopped_playtest_says_how_far_it_came(folder):
    seen = []
    watch = Watch(seen.append, lambda: len(seen) == 2)
    result = validate_files([str(write("draft.rules", DRAFT))], {}, None, 1000, watch)
    assert [(each.done, each.total) for each in seen] == [(5, 1000), (10, 1000)]
    assert result["playtest"]["games"] == 10 and "rusty" in result["playtest"]["never_applied"]
    assert seen[1].so_far()["playtest"].items() <= result["playtest"].items()
    assert any("never applied in 10 games" in each["message"] for each in result["diagnostics"])
