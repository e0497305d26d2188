"""The learner: a small network that plays any game from what its seat knows. It is compiled in if seated.

    recall, view, inputs --> terms --> network --> picking --> answers

Every input has a key that is made from names in the rules, and every key a row of weights. So a bot still
fits rules that have gained or lost cards, fields or choices.
"""
