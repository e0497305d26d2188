"""Which files take part, what each declares, and what a name means in each."""
