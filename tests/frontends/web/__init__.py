"""A package, so that the browser is closed before other tests start an event loop of their own."""
