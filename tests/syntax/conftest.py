from pathlib import Path

import pytest

from superclub_dsl.base.diagnostics import Source


@pytest.fixture(scope="session")
def every_form():
    path = Path(__file__).with_name("every_form.rules")
    return Source(path.name, path.read_text(encoding="utf-8"))
