game: superclub
seats:
  A:
    defence:
      - {position: keeper, xp: 3}
      - {position: defender, xp: 4, chemistry: right}
      - {position: defender, xp: 2, chemistry: left}
      - {position: defender, xp: 3}
      - {position: defender, xp: 1}
    midfield:
      - {position: midfielder, xp: 3}
      - {position: midfielder, xp: 5}
      - {position: midfielder, xp: 2, chemistry: both}
      - {position: utility, xp: 1, chemistry: left}
    attack:
      - {position: attacker, xp: 4}
      - {position: attacker, xp: 6}
    bench:
      - {position: midfielder, xp: 2}
      - {position: defender, xp: 1}
      - {position: keeper, xp: 1}
      - {position: attacker, xp: 2}
  B:
    defence:
      - {position: keeper, xp: 2}
      - {position: defender, xp: 5}
      - {position: defender, xp: 2}
      - {position: defender, xp: 3}
    midfield:
      - {position: midfielder, xp: 4}
      - {position: midfielder, xp: 3}
      - {position: midfielder, xp: 2}
      - {position: midfielder, xp: 1}
    attack:
      - {position: attacker, xp: 5}
      - {position: attacker, xp: 3}
      - {position: attacker, xp: 4}
    bench:
      - {position: midfielder, xp: 1}
      - {position: utility, xp: 2}
      - {position: attacker, xp: 1}
run: ["pick_lineups(A, B)", "match(A, B)"]
