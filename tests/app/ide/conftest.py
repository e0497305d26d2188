from tests.app.ide.desk import desk  # noqa: F401
