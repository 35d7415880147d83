"""The rules of the game, as plain functions over words."""
