"""A folder of the user's files. Every read and write of one goes through a `Workspace`."""
