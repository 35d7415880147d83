from django.dispatch import Signal

# Sent with `user` for a download of their data. A receiver returns {section: anything that JSON can hold}.
collecting_data = Signal()
