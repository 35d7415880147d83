class NotAllowed(Exception):
    """A request that changed nothing. Its text says why, and can be shown to whoever made it."""
