from players.admin import calls, people, powers, roster

__all__ = ["calls", "people", "powers", "roster"]
