import json

import pytest

from superclub_dsl.protocol.dispatcher import all_methods


@pytest.mark.parametrize("params", [None, [], "text", {"nonsense": 1}])
def test_a_call_of_the_wrong_shape_is_refused_plainly(ask, params):
    for name in [*all_methods(), "files", "files.Call", "os.system"]:
        answer = json.loads(ask.workshop.answer({"id": 1, "method": name, "params": params}))
        assert [each["code"] for each in answer["problems"]] == ["usage"], name


def test_an_ill_typed_argument_is_named(ask):
    found = ask.refusal("house.variants", choice={"game": "rivals", "expansions": "wildcards"})
    assert found["message"].endswith("`choice.expansions` should be a list")
