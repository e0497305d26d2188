"""Makes the rules in a save from release 1 or 2 mean what they meant when it was written."""

import re
from collections.abc import Collection

import attrs

from superclub_dsl.base import Source

# A designer's declaration beat only these bundled names, and those that start with `_`. Else the nearest won.
_BEATEN = """
    Third announced_points card_mark card_price card_prose changed_buyers changed_draws club_worth
    correct_commentary correct_kick counting_luck dice_shown distinct end_suspensions even_yardstick
    finals_results forfeit_cards game_stage grant grant_now granted granting granting_identities
    granting_traits hand_over keeping_staff kick_results last_word league_rows luck make_yardstick
    match_results match_worth motivation_in_final payoff physio_after_match points_held previous pricing
    pricing_by_fee pricing_in_stars prospects recount rivals_prospects round_wages_up scoreboard
    seat_colour seat_title shelve_count sim_results spray_after_match superclub_prospects
    suspend suspended suspensions track_steps trait_bearers unshelve_count visible winners yardstick
    yardstick_unit zone_colour
"""
# These two words could only be names there.
_ROLLED = re.compile(r"\broll (agrees|taking)(?= *[{\[(])")


def nearest_first(sources: Collection[Source]) -> frozenset[str]:
    """The designer's words that a nearer bundled declaration would have taken."""
    own = " ".join(each.text for each in sources if not each.bundled)
    beaten = _BEATEN.split()
    if any(each.bundled and "scouting_fee:" in each.text for each in sources):
        beaten.append("scouting_fee")  # only as a field
    return frozenset(re.findall(r"\b[^\W\d_]\w*", own)).difference(beaten)


def with_plain_rolls(source: Source) -> Source:
    return attrs.evolve(source, text=_ROLLED.sub(r"roll (\1)", source.text))
