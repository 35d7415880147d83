"""How often the 95% intervals hold the truth, and how often SPRT errs, in seeded simulations."""

from itertools import pairwise, product

from arena.stats.sprt import Sprt
from tests.arena.simulated import LADDER, match_coverage, rating_coverage, sprt_errors

DRAWS = (0, 0.3, 0.7)
MATCHES, TOURNAMENTS, TESTS = 4000, 2000, 10_000


def show(label, shares):
    print(f"{label:44}", *(f"{share:6.1%}" for share in shares), flush=True)


def main():
    print(f"{'Share of draws between equals':44}", *(f"{draws:6.0%}" for draws in DRAWS))
    for games, lead in product((20, 50, 100, 400), (0, 100, 300)):
        show(
            f"Match, {games} games, {lead} Elo apart",
            [match_coverage(MATCHES, games, lead, d) for d in DRAWS],
        )
    show("Match, 100 games, lopsided openings", [match_coverage(MATCHES, 100, 50, d, 0.45) for d in DRAWS])
    for games in (4, 10, 40, 100):
        show(
            f"Ratings, round robin, {games} games a pairing",
            [rating_coverage(TOURNAMENTS, games, d) for d in DRAWS],
        )
    chain = list(pairwise(range(len(LADDER))))
    for games in (20, 100):
        show(
            f"Ratings, chain, {games} games a link",
            [rating_coverage(TOURNAMENTS, games, d, chain) for d in DRAWS],
        )
    for sprt in (Sprt(0, 50), Sprt(0, 100)):
        for truth in (sprt.elo0, sprt.elo1):
            errors, games = zip(*(sprt_errors(TESTS, sprt, truth, d) for d in DRAWS), strict=True)
            show(f"SPRT [{sprt.elo0}, {sprt.elo1}] errors at {truth} Elo", errors)
            print(f"{'  mean games':44}", *(f"{count:6.0f}" for count in games))


if __name__ == "__main__":
    main()
