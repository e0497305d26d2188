game: leduc.rules
run: main()
