from django import template

register = template.Library()


@register.simple_block_tag
def capture(content: str) -> str:
    """`{% capture as title %}…{% endcapture %}` lets a page use a block's text twice."""
    return content
