"""The bots that look ahead: that they play well, and only on what their seat knows."""
