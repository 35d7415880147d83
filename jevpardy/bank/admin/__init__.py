from jevpardy.bank.admin import categories, clues, findings

__all__ = ["categories", "clues", "findings"]
