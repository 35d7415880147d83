from django import template

from players.formats import usd

register = template.Library()
register.filter(usd)
