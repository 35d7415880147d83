"""The chess parts of pages that belong to the whole site: the front page and profiles."""

from django import template
from django.db.models import Count, F, Q
from django.template.loader import render_to_string

from arena import showcase
from arena.filters import RESULTS
from arena.models import Colour, Game, Rating
from live.paging import page_of
from players.models import Player

register = template.Library()

RECENT_GAMES = 8


@register.simple_tag
def chess_live(room: int = 5) -> str:
    """Boards in play, then the latest finished. Nothing on a site with no games."""
    context = showcase.live_context(room)
    return render_to_string("arena/_panel_live.html", context) if context["games"] else ""


@register.simple_tag
def chess_profile(player: Player) -> str:
    """The player's record, rated entries and recent games. Nothing if they have not played."""
    seatings = [Q(white=player), Q(black=player)]
    recent = page_of(Game.objects.begun().with_players(), {}, any_of=seatings, size=RECENT_GAMES).rows
    if not recent:
        return ""
    own = Rating.objects.filter(entry__player=player, with_fallbacks=False)
    ratings = list(own.select_related("entry").order_by(F("elo").desc(nulls_last=True), "-entry"))
    context = {
        "player": player,
        "games": recent,
        "record": _record(player),
        "ratings": ratings,
    }
    if fitted := [rating for rating in ratings if rating.basis == Rating.Basis.FITTED]:
        from arena.ratings.history import elo_over_time  # brings numpy, and every command loads this file

        charted = max(fitted, key=lambda rating: rating.games).entry
        elos, games = elo_over_time(charted.pk)
        context |= {"charted": charted, "elos": elos, "charted_games": games}
    return render_to_string("arena/_panel_profile.html", context)


def _record(player: Player) -> dict[str, int]:
    record = dict.fromkeys(RESULTS[Colour.WHITE], 0)
    for colour, results in RESULTS.items():
        # A game against oneself is no part of a record.
        games = Game.objects.filter(**{colour.value: player}).exclude(**{colour.other.value: player})
        counts = dict(games.values_list("result").annotate(Count("pk")))
        for outcome, result in results.items():
            record[outcome] += counts.get(result, 0)
    return record
