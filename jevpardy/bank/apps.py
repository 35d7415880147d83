from django.apps import AppConfig


class BankConfig(AppConfig):
    name = "jevpardy.bank"
    verbose_name = "Clue bank"

    def ready(self) -> None:
        from jevpardy.bank.seeding import seed_clues, seed_curators
        from live.setup import seeding

        seeding.connect(seed_curators)
        seeding.connect(seed_clues)
