from django.dispatch import Signal

# Sent with `user` for a download of their data. A receiver returns {section: anything that JSON can hold}.
collecting_data = Signal()
# Sent with `player` when a person is banned or about to be deleted. Each game ends what they have running.
barred = Signal()
