"""Choosing lenses."""

from cmr.core.text import Text

UNKNOWN_LENS = Text(
    "There is no lens “{name}”. Use one of {known}, or write your own as .cmr/lenses/NAME.md.",
    "没有叫“{name}”的复查视角。请从 {known} 中选，或自己写一个，存为 .cmr/lenses/名称.md。",
)
