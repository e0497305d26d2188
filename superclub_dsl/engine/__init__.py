"""A program in motion: the stepper defines and explains it, and the native engine is fast."""
