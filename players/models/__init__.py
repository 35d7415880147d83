from players.models.ledger import Call, Outcome
from players.models.meter import Meter
from players.models.player import Player
from players.models.totals import ModelDay, Reckoning, SponsorDay
from players.models.user import AdminInvite, User

__all__ = ["AdminInvite", "Call", "Meter", "ModelDay", "Outcome", "Player", "Reckoning", "SponsorDay", "User"]
