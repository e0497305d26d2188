"""`worth`: what each card and trait does to its holder's chance of winning, and what it should cost."""
