"""One game at a time: its questions, views, news and saves."""
