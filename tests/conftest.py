import gc
import os
import tempfile

import pytest
from hypothesis import HealthCheck, settings

from superclub_dsl.rulesets.ruleset import allow_deep_rules

# Inherited by the commands that tests start.
_cache = tempfile.TemporaryDirectory(prefix="superclub-dsl-cache-")
os.environ["SUPERCLUB_DSL_CACHE"] = _cache.name
os.environ["SUPERCLUB_DSL_SAVES"] = os.path.join(_cache.name, "saves")
os.environ.pop("SUPERCLUB_DSL_DEBUG", None)

allow_deep_rules()  # now, as Hypothesis objects to a test that changes the recursion limit

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_collection_finish():
    """Every search for cycles would otherwise go through all the tests and their libraries."""
    gc.freeze()
    gc.set_threshold(50_000, 10, 10)


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    """CI has every tool, so a skip there means that something is going untested."""
    report = yield
    if report.skipped and os.environ.get("CI") and not hasattr(report, "wasxfail"):
        report.outcome, report.longrepr = "failed", f"nothing may be skipped in CI. {report.longrepr[2]}"
    return report


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An empty current folder."""
    monkeypatch.chdir(tmp_path)
    return tmp_path
