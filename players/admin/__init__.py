from players.admin import calls, people, roster

__all__ = ["calls", "people", "roster"]
