"""What lets a bot look ahead without cheating. It is compiled in only if such a bot is seated.

The real game is only ever recorded. To imagine it, it is played again from its opening with everything
that the thinking seat hasn't seen drawn anew, and kept if it then looks the same to that seat. So no
secret can reach a bot by way of a card, a `let` or the turn that the rules have taken.
"""
