from django.dispatch import Signal

# Sent with the `verdict`, already flipped, inside the transaction that flips it.
appeal_upheld = Signal()
