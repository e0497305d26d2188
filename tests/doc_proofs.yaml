# Proofs of the rules that the manual shows, by page and by name. See test_docs.py.
# Each is added to the block that declares that name. What an example can't see, such as a refusal or the commentary,
# is proved by `console`, which is read as in the manual, beside any `files` and `rules`.

language.md:
  winners_earn: |
    example "Only the winner is paid" {
      let had = funds(A)
      dice 5, 6, 1, 2, 5, 6, 1, 2
      if third_battle { dice 5, 6, 1, 2 }
      match(A, B)
      expect funds(A) == had + prize and funds(B) == had
    }
    for rivals { value third_battle = true }
    for superclub { value third_battle = false }
  home_advantage: |
    example "The crowd decides a level match" with home_advantage = on, stand_in_xp = 0 {
      dice 1, 2, 1, 2, 1, 2, 1, 2, 1, 2, 1, 2
      let won = match(B, A)
      expect won == B
    }
  tired_legs: |
    example "His 1 xP wins the eighth match, but not the final" with stand_in_xp = 0, shootout_kicks = 1 {
      new Player { position: utility, xp: 1 } into A.bench
      matches_played = match_limit - 2
      dice 1, 2, 1, 2, 1, 2, 1, 2, 1, 2, 1, 2
      let eighth = match_day(A, B)
      matches_played += 1
      dice 1, 2, 1, 2, 1, 2, 1, 2, 1, 2, 1, 2, 1, 2, 5, 6, 5, 6, 1, 2
      let last = match_day(A, B)
      expect eighth == A and last == B and went_to_penalties
    }
  playmaker: |
    example "A rating of 2 makes up a gap of 2" {
      new Player { position: midfielder, xp: 1, traits: [playmaker(2)] } into A.midfield
      for n in 1..2 { new Player { position: midfielder, xp: 1 } into A.midfield }
      dice 1, 2, 3, 5
      let won = battle(A, midfield, B, midfield)
      expect won == none
    }
  mascot: |
    example "He decides a level midfield from the bench, but not from the shortlist" {
      let lion = new Player { position: attacker, xp: 1, traits: [mascot] } into A.bench
      dice 1, 2, 1, 2, 1, 2, 1, 2
      let cheered = battle(A, midfield, B, midfield)
      move lion to A.shortlist
      let alone = battle(A, midfield, B, midfield)
      expect cheered == A and alone == none
    }
  lost_touch: |
    rule without_the_games_own { disable position_penalty }
    trait giant for Player { add 5 to strength(self) }
    example "Out of position, his trait wins nothing" {
      new Player { position: attacker, xp: 1, traits: [giant] } into A.midfield
      new Player { position: midfielder, xp: 1 } into B.midfield
      dice 1, 2, 1, 2
      let won = battle(A, midfield, B, midfield)
      expect won == none
    }
  wage_rules: |
    phase payday(manager: Seat) { pay(manager, sum(player.wage for player in manager.squad)) }
    example "Wages of 6, 9 and 3 are paid" {
      for xp in [2, 6] { new Player { position: attacker, xp: xp } into A.bench }
      new Player { position: keeper, xp: 2 } into A.bench
      A.creds = 30
      payday(A)
      expect A.creds == 30 - 6 - 9 - 3
    }
  hard_keepers: |
    example "Double 1 spares the keeper only" {
      let glove = new Player { position: keeper, xp: 3 } into A.defence
      let striker = new Player { position: attacker, xp: 3 } into B.attack
      dice 1, 1, 1, 1, 1, 1, 1, 1
      battle(A, defence, B, attack)
      expect striker.injured and not glove.injured
    }
  second_chance: |
    example "Double 1 becomes 11, and a second double 1 stands" {
      dice 1, 1, 5, 6, 1, 1, 1, 1
      let first = throw(A, attack)
      let second = throw(A, attack)
      expect first == 11 and second == 2
    }
  away_goals: |
    example "Three ties win the match for the away side" with stand_in_xp = 0 {
      for n in 1..3 { dice 1, 2, 1, 2 }
      let won = match(A, B)
      expect won == B
    }
  sensible:
    rules: |
      cards Player from "giants.csv" into player_deck
    files:
      giants.csv: |
        name,position,xp
        Goliath,attacker,10
    console: |
      $ superclub-dsl validate mine.rules
      Goliath is stronger than any card in the box.
      $ superclub-dsl play rivals --with mine.rules --seats greedy,greedy --variant draft_size=13 --variant match_limit=1
      error...A draft needs an even number of cards.
  rest: |
    example "A cred heals him" {
      let hurt = new Player { position: attacker, xp: 4, injured: true } into A.bench
      A.creds = 1
      rest(A)
      expect hurt.available and A.creds == 0
    }
  reshuffle: |
    example "The best plays in position, and the weak leave" {
      for xp in 1..4 { new Player { position: attacker, xp: xp } into A.bench }
      reshuffle(A)
      expect A.attack[1].xp == 4 and [player.xp for player in A.bench] == [2, 3]
    }
  quick_side: |
    example "Five of the six fit players are fielded" {
      for n in 1..7 { new Player { position: utility, xp: n, injured: n == 7 } into A.bench }
      quick_side(A)
      expect [player.xp for player in A.bench] == [1, 7]
    }
  sealed_offers: |
    example "Both offers are kept" {
      for manager in seats { manager.creds = 5 }
      answers 2, 4
      sealed_offers()
      expect A.offer == 2 and B.offer == 4
    }
  pep_talk: |
    example "Both last for one match" {
      let star = new Player { position: attacker, xp: 3 } into A.attack
      pep_talk(star, 2)
      expect star.strength == 5 and fired_up in star.traits
      dice 5, 6, 1, 2, 5, 6, 1, 2, 5, 6, 1, 2
      match(A, B)
      expect star.strength == 3 and star.traits == []
    }

tutorial.md:
  idol: |
    example "An idol makes up a gap of 2" {
      new Player { position: midfielder, xp: 1, fee: 1 } into A.midfield
      new Player { position: midfielder, xp: 1, fee: 2, traits: [idol(2)] } into A.midfield
      dice 1, 2, 3, 4
      let won = battle(A, midfield, B, midfield)
      expect won == none
    }

cookbook.md:
  three_for_a_win: |
    example "A draw is worth 1 to each" with stand_in_xp = 0 {
      B.placing = 2
      for n in 1..3 { dice 1, 2, 1, 2 }
      fixture(1, 2)
      expect A.points == 1 and B.points == 1
    }
  summer_news: |
    example "Set-up shuffles the news" {
      let printed = [story for story in news]
      setup()
      expect [story for story in news] != printed
    }
  match_events: |
    example "Set-up shuffles the events" {
      let printed = [event for event in events]
      setup()
      expect [event for event in events] != printed
    }
    example "The card says what it does" {
      let gale = new Event { third: attack, change: -2 } into events
      move gale to events[1]
      pick_lineups(A, B)
      expect card_prose(today) == "The home side's attack counts 2 less in this match."
    }
  giant: |
    example "B wins a level match" with stand_in_xp = 0 {
      for n in 1..3 { dice 1, 2, 1, 2 }
      let won = match(A, B)
      expect won == B
    }
  challenge: |
    example "The track's line counts A's wins" with wins_needed = 3 {
      score_match(A)
      expect track_text == "A has 1 of 3 wins."
    }
  tv_deal: |
    example "A gate of 6 brings 13" {
      income(A)
      expect A.creds == 13
    }
  running_costs: |
    example "A gate of 6 brings 5" {
      income(A)
      expect A.creds == 5
    }

playing.md:
  faces: |
    example "The cards that are dealt have faces" {
      main()
      let cards = deck + A.hand + B.hand
      expect every(card_text(card) == "^{card.height}" for card in cards)
      expect count(card for card in cards where card_colour(card) == "red") == 3
      expect zone_text(A, hand) == "best {A.hand[1].height}"
    }

football.md:
  real_numbers:
    rules: |
      example "The stadium pays 5" {
        income(A)
        expect A.creds == 5
      }
    files:
      throw.yaml: |
        {game: rivals, with: [my_box.rules], run: "throw(A, attack)"}
    console: |
      $ superclub-dsl odds throw.yaml
      22.22%
