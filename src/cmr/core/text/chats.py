"""Why a conversation cannot be read, and what was left out of one that can."""

from cmr.core.text import Text

PROBLEMS = {
    "no-session-id": Text(
        "No conversation id was recorded. Write HOST:ID as the evidence of the start row.",
        "没有记录对话编号。请在起始行的“证据”里写上 宿主:编号。",
    ),
    "manual-override": Text(
        "“{session}” does not say which host it belongs to. Write it as HOST:ID.",
        "“{session}”没有说明属于哪个宿主。请写成 宿主:编号。",
    ),
    "unreadable-id": Text(
        "“{session}” is not a conversation that cmr can read. Write it as HOST:ID, where HOST is one of {detail}.",
        "“{session}”不是 cmr 能读取的对话。请写成 宿主:编号，宿主可以是 {detail}。",
    ),
    "not-found": Text(
        "No chat of {session} at that time was found in {detail}. Check the id and the log's times, and run this on "
        "the machine where the conversation took place.",
        "在 {detail} 中找不到 {session} 在那段时间的对话。请核对编号和日志中的时间，并在进行过这段对话的机器上运行。",
    ),
    "ambiguous": Text(
        "Several records claim to be {session}: {detail}. Move the copies away, then try again.",
        "有多份记录都对应 {session}：{detail}。请移走多余的副本后重试。",
    ),
    "read-failed": Text(
        "The record of {session} cannot be read: {detail}. Check its permissions.",
        "无法读取 {session} 的记录：{detail}。请检查权限。",
    ),
}
BAD_TIME = Text(
    "“{time}” is not a time. Write it like 2026-01-31T09:30:00Z.",
    "“{time}”不是有效的时间。请写成 2026-01-31T09:30:00Z 这样的格式。",
)
OMITTED = Text(
    "The chat is too long to send whole. Earlier messages and commands left out: {count}.",
    "对话太长，无法完整发送。略去了较早的 {count} 条消息和命令。",
)
UNREADABLE = Text(
    "Lines of the record that are damaged or too large to read, and so are missing here: {count}.",
    "记录中有 {count} 行已损坏或过大，无法读取，因此这里没有它们的内容。",
)
