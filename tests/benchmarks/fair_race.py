"""Simulates the buzzer over uneven connections, and the pace with uneven models, on the real rules."""

import random

from jevpardy.rules.buzzer import CREDIT_CAP, credit_for
from jevpardy.rules.entrant import Entrant
from jevpardy.rules.lane import Lane
from jevpardy.rules.pace import PACES, draw_tempo, next_stretch
from jevpardy.rules.round import Illegal, Phase, Round

PACE = PACES["close"]
MEAN_JITTER = 0.008


def play(entrants, events, stretch=1.0):
    """Open a race at time 0, apply (time, action) events in order, and return who takes the buzzer."""
    race = Round("", entrants, PACE, rebounds=False, stretch=stretch, now=-PACE.reading_time(""))
    race.advance(0)
    events = sorted(events, key=lambda event: event[0])
    while race.phase == Phase.RACING:
        now = race.wake_at
        if events and events[0][0] < now:
            now, action = events.pop(0)
            try:
                action(race, now)
            except Illegal:
                continue
        race.advance(now)
    return race.holder


def duel(rng, *players, jitter=MEAN_JITTER):
    """Each player is (round trip, true reaction, lies). A liar claims 0 and stalls its pongs too."""
    entrants, events = {}, []
    for seat, (round_trip, reaction, lies) in enumerate(players):
        trips = [round_trip + jitter * (rng.expovariate(1) + rng.expovariate(1)) for _ in range(6)]
        entrants[seat] = Entrant(credit=credit_for([9.0] if lies else trips[1:]))
        claim = 0 if lies else reaction
        events.append(
            (reaction + trips[0], lambda race, now, seat=seat, claim=claim: race.buzz(seat, 0, claim, now))
        )
    return play(entrants, events)


def earlier_reaction_wins(own_trip, other_trip, trials, seed=1):
    rng = random.Random(seed)
    reactions = (rng.uniform(0.2, 3) for _ in range(trials))
    return (
        sum(duel(rng, (own_trip, at, False), (other_trip, at + 0.03, False)) == 0 for at in reactions)
        / trials
    )


def most_that_a_liar_gains(trials, seed=1):
    """How late a liar on a perfect line can be and still win. With no jitter, none of it is luck."""
    rng = random.Random(seed)
    delays = (rng.uniform(0, 2 * CREDIT_CAP) for _ in range(trials))
    return max(late for late in delays if duel(rng, (0, 1 + late, True), (0.02, 1, False), jitter=0) == 0)


def llm_share_of_buzzes(llm_seconds, letter_seconds, games, seed=1):
    rng, won = random.Random(seed), 0
    for _ in range(games):
        stretch = 1.0
        for _ in range(15):
            text = "what is " + "x" * rng.randint(4, 14)
            llm, speller = (Lane(PACE, draw_tempo(stretch, rng), spells) for spells in (False, True))
            step = letter_seconds * rng.uniform(0.8, 1.2)
            events = [
                (
                    llm_seconds * rng.uniform(0.7, 1.3),
                    lambda _, now, text=text, lane=llm: lane.finish(text, now),
                )
            ]
            events += [
                (step * (end - 6), lambda *_, so_far=text[:end], lane=speller: lane.write(so_far, ()))
                for end in range(7, len(text) + 1)
            ]
            events.append(
                (step * (len(text) - 5), lambda _, now, text=text, lane=speller: lane.finish(text, now))
            )
            winner = play({0: Entrant(llm), 1: Entrant(speller)}, events, stretch)
            won += winner == 0
            stretch = next_stretch(stretch, one_fell_behind=(llm if winner else speller).waits_for_model)
    return won / (15 * games)


if __name__ == "__main__":
    for own, other in [(0.25, 0.02), (0.02, 0.25)]:
        share = earlier_reaction_wins(own, other, 100_000)
        print(f"30 ms earlier on a {own * 1000:.0f} ms line against {other * 1000:.0f} ms: wins {share:.2%}")
    print(
        f"A liar gains at most {most_that_a_liar_gains(100_000) * 1000:.0f} ms (cap {CREDIT_CAP * 1000:.0f})"
    )
    for llm, letter in [(0.15, 0.03), (0.15, 0.2), (1, 0.1), (4, 0.03), (0.5, 0.4)]:
        share = llm_share_of_buzzes(llm, letter, 500)
        print(f"LLM {llm} s against a speller at {letter} s a letter: the LLM buzzes first on {share:.0%}")
