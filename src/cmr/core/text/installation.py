"""Installing the skill and its hook."""

from cmr.core.text import Text

NO_HOST = Text(
    "No coding agent was found on this machine. Name one with --host: {known}.",
    "这台机器上没有找到编程智能体。请用 --host 指定：{known}。",
)
UNKNOWN_HOST = Text("There is no host “{host}”. Use one of: {known}.", "没有叫“{host}”的宿主。可选：{known}。")
NOT_OURS = Text(
    "{file} was not put there by cmr, so nothing was changed. Move it away, then try again.",
    "{file} 不是 cmr 安装的，因此没有做任何改动。请先把它移走，再重试。",
)
NEWER = Text(
    "The skill in {folder} comes from cmr {found}, which is newer than this cmr {own}. Nothing was changed. "
    "Upgrade cmr, or delete that folder.",
    "{folder} 中的技能来自 cmr {found}，比当前的 cmr {own} 新。没有做任何改动。请升级 cmr，或删除该文件夹。",
)
BROKEN_RECEIPT = Text(
    "{file} is damaged, so cmr cannot tell which files are its own. Nothing was changed. Delete that folder, then "
    "try again.",
    "{file} 已损坏，cmr 无法确定哪些文件是自己的。没有做任何改动。请删除它所在的文件夹，再重试。",
)
NOT_JSON = Text(
    "{file}, line {line}: this is not valid JSON ({cause}). Nothing was changed. Mend the file, then try again; "
    "JSON allows no comments and no comma after the last item.",
    "{file} 第 {line} 行：不是有效的 JSON（{cause}）。没有做任何改动。请修好后重试；"
    "JSON 不允许注释，最后一项后面也不能有逗号。",
)
NOT_UTF8 = Text(
    "{file} is not UTF-8 text. Nothing was changed. Save it as UTF-8, then try again.",
    "{file} 不是 UTF-8 文本。没有做任何改动。请另存为 UTF-8 后重试。",
)
DUPLICATE_KEY = Text(
    "{file} sets `{key}` twice, and one of the two would be lost. Nothing was changed. Merge them, then try again.",
    "{file} 把 `{key}` 设置了两次，改写时会丢掉其中一处。没有做任何改动。请合并后重试。",
)
ODD_SETTINGS = Text(
    "{file} does not have the shape of {host}'s settings: the file and its `hooks` must be objects, and each event's "
    "hooks a list. Nothing was changed. Mend the file, then try again.",
    "{file} 不符合 {host} 设置文件的结构：整个文件和其中的 `hooks` 必须是对象，每个事件的钩子必须是列表。"
    "没有做任何改动。请修好后重试。",
)
CANNOT_WRITE = Text(
    "{file} cannot be written: {cause}. Everything was put back as it was. Check its permissions, then try again.",
    "无法写入 {file}：{cause}。所有内容都已恢复原样。请检查权限后重试。",
)

INSTALLING = {
    "changed": Text(
        "{host}: installed in {folder}. In a new conversation, type {invocation}",
        "{host}：已安装到 {folder}。请在新对话中输入 {invocation}",
    ),
    "unchanged": Text(
        "{host}: already up to date in {folder}. To use it, type {invocation}",
        "{host}：{folder} 中已是最新版本。要使用它，请输入 {invocation}",
    ),
    "hook": Text("  The hook that shows the notice is in {file}.", "  用于展示告知的钩子在 {file} 中。"),
    "other": Text(
        "  It also sees a skill of this name in {folder}, and may use that one.",
        "  它还能看到 {folder} 中的同名技能，可能会用到那一个。",
    ),
}
UNINSTALLING = {
    "changed": Text("{host}: removed from {folder}.", "{host}：已从 {folder} 移除。"),
    "unchanged": Text("{host}: cmr has nothing in {folder}.", "{host}：{folder} 中没有 cmr 安装的内容。"),
    "hook": Text("  Everything else in {file} is kept.", "  {file} 中的其他设置保持不变。"),
    "other": Text("  It still sees a skill of this name in {folder}.", "  它仍能看到 {folder} 中的同名技能。"),
}
NEEDS_TRUST = Text(
    "Some agents load a project's skills only after you have told them to trust the project.",
    "有些智能体要在你信任这个项目之后，才会加载项目里的技能。",
)
