"""Matches: their terms, quote, preflight and schedule, and starting and stopping them."""
