from players.models.ledger import Call, Outcome
from players.models.meter import Meter
from players.models.player import Player
from players.models.totals import ModelDay, SponsorDay
from players.models.user import AdminInvite, User

__all__ = ["AdminInvite", "Call", "Meter", "ModelDay", "Outcome", "Player", "SponsorDay", "User"]
