"""Editor features, for the workshop and the language server. One that edits files returns the change."""
