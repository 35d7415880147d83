from judge.admin import appeals, configuration, verdicts

__all__ = ["appeals", "configuration", "verdicts"]
