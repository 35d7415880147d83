"""Who plays, and when."""

from datetime import timedelta
from itertools import accumulate

from django.utils import timezone

from players.accounts.names import look_of
from players.models import Call, Player, User
from players.vendors import PERSON
from tests.benchmarks.generator.bulk import insert

DAYS = 365
# The busiest person, one who has never played, and a superuser.
REGULAR, NEWCOMER, ADMIN = "regular", "newcomer", "admin"


class Population:
    """The nth busiest person plays in proportion to 1 / (n + 10)."""

    def __init__(self, count, rng):
        self.rng = rng
        names = [REGULAR, *(f"guest {number}" for number in range(count - 3))]
        insert(User, [{"username": name, "name_key": look_of(name)} for name in names])
        insert(
            Player,
            [
                {"slug": f"{PERSON}-{pk}", "name": name, "vendor": PERSON, "user_id": pk}
                for pk, name in User.objects.order_by("pk").values_list("pk", "username")
            ],
        )
        self.people = list(Player.objects.filter(vendor=PERSON).order_by("pk"))
        self._shares = list(accumulate(1 / (rank + 10) for rank in range(len(self.people))))
        self.machines = {player.slug: player for player in Player.objects.machines()}
        User.objects.create_user(NEWCOMER)
        User.objects.create_superuser(ADMIN)

    def person(self, besides=()):
        while (person := self.rng.choices(self.people, cum_weights=self._shares)[0]) in besides:
            pass
        return person

    def machine(self, shares):
        return self.machines[self.rng.choices(list(shares), shares.values())[0]]


def moments(count):
    """Evenly over the year that ends now."""
    now = timezone.now()
    return [now - timedelta(DAYS) * (count - number) / count for number in range(1, count + 1)]


def pruned_call(purpose, step, rng, **fields):
    tokens = rng.randrange(200, 2000)
    return Call(
        purpose=purpose,
        step=step,
        outcome="ok" if rng.random() < 0.995 else "unavailable",
        model="generated-model",
        input_tokens=tokens,
        output_tokens=20,
        cost_nanos=tokens * 100,
        charged_nanos=tokens * 100,
        seconds=rng.uniform(0.2, 2),
        **fields,
    )
