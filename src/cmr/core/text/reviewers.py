"""Naming and choosing reviewers."""

from cmr.core.text import Text

BAD_REVIEWER = Text(
    "“{line}” is not a reviewer. Write it as: TOOL [model=MODEL] [effort=EFFORT]",
    "“{line}”不是有效的复查者。请写成：工具 [model=模型] [effort=力度]",
)
UNKNOWN_TOOL = Text(
    "There is no tool “{tool}”. Use one of {known}, or define it under `commands` in the settings.",
    "没有叫“{tool}”的工具。请从 {known} 中选一个，或在设置文件的 `commands` 下定义它。",
)
UNKNOWN_EFFORT = Text(
    "{reviewer} has no effort “{effort}”. Use one of: {known}.",
    "{reviewer} 没有“{effort}”这档力度。可选：{known}。",
)
NO_EFFORTS = Text(
    "{reviewer} takes no effort. Remove `effort={effort}`.",
    "{reviewer} 不能设置力度。请去掉 `effort={effort}`。",
)
