import pytest
import yaml


@pytest.fixture(params=["C parser", "Python parser"])
def each_yaml_parser(request, monkeypatch):
    """PyYAML comes without libyaml in some places, such as a browser."""
    if request.param == "Python parser":
        monkeypatch.delattr(yaml, "CSafeLoader", raising=False)
