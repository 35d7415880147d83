from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_out
from django.db.models.signals import post_delete, post_save, pre_delete


class PlayersConfig(AppConfig):
    name = "players"

    def ready(self) -> None:
        from live.setup import hourly, listening, seeding, serving
        from players import gateway, roster, totals
        from players.accounts import people
        from players.accounts.first_admin import print_invite
        from players.local.service import prepare_if_wanted

        post_save.connect(people.follow_account, self.get_model("User"))
        pre_delete.connect(people.forget_account, self.get_model("User"))
        post_delete.connect(totals.forget_leaders, self.get_model("User"))
        user_logged_out.connect(people.close_sockets)
        seeding.connect(people.seed_groups)
        seeding.connect(roster.seed_models)
        hourly.connect(people.clear_expired_sessions)
        hourly.connect(totals.catch_up)
        listening.connect(print_invite)
        serving.connect(prepare_if_wanted)
        serving.connect(gateway.warm_up_roster)
