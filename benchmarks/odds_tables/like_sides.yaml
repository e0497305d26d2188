game: superclub
seats:
  A: &side
    defence: [{position: keeper, xp: 2}, {position: defender, xp: 3, copies: 4}]
    midfield: [{position: midfielder, xp: 3, copies: 4}]
    attack: [{position: attacker, xp: 5, copies: 2}]
    bench: [{position: midfielder, xp: 2}, {position: defender, xp: 1}]
  B: *side
run: match(A, B)
