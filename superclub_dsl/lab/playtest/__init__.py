"""`playtest`: the learner hunts for what is broken, and each suspicion is confirmed on fresh games."""
