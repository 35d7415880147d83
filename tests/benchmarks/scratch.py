"""Django for a benchmark, on a data folder that is thrown away."""

import os

import django


def set_up():
    """Call this before importing anything that has models."""
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from live.setup import prepare_database

    prepare_database()
