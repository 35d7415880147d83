from django.dispatch import Signal

# Sent with the `game` once its result is committed. Every game in the process waits for the receivers.
game_finished = Signal()
