game: toys.rules
run: main()
show: ["some(piece.role == 1 for piece in A.hand)"]
