game: toys.rules
run: best_three()
