from tests.ide.desk import desk  # noqa: F401
