"""Files that cannot be read, and YAML that cannot be understood."""

from cmr.core.text import Text

MISSING = Text("There is no file {file}. Check the path.", "找不到文件 {file}。请检查路径。")
FOLDER = Text("{file} is a folder. Name a file instead.", "{file} 是文件夹。请指定一个文件。")
UNREADABLE = Text(
    "{file} cannot be read: {cause}. Check its path and permissions.",
    "无法读取 {file}：{cause}。请检查路径和权限。",
)
TOO_LARGE = Text(
    "{file} is over the limit of {megabytes} MB. Check that it is the right file.",
    "{file} 超过了 {megabytes} MB 的上限。请确认没有选错文件。",
)

AT_LINE = Text("{file}, line {line}: {fault}", "{file} 第 {line} 行：{fault}")
NOT_YAML = Text(
    "this is not valid YAML ({cause}). Check the indentation, quotes and brackets.",
    "不是有效的 YAML（{cause}）。请检查缩进、引号和括号。",
)
BEGUN_AT = Text("{problem}, {context} from line {line}", "{problem}，{context}，始于第 {line} 行")
TAB = Text("YAML allows no tab here. Use spaces.", "YAML 不允许在这里用制表符。请改用空格。")
LOOKALIKE = Text(
    "a no-break or full-width character stands for a space or a colon. Retype the line with plain ones.",
    "空格或冒号写成了全角字符或不换行空格。请用半角字符重新输入这一行。",
)
NOT_UTF8 = Text(
    "this is not UTF-8 text, or holds a control character. Save the file as plain UTF-8.",
    "不是 UTF-8 文本，或含有控制字符。请把文件另存为 UTF-8 纯文本。",
)
DUPLICATE_KEY = Text(
    "`{key}` is already set on line {first}. Keep one of the two.",
    "`{key}` 已在第 {first} 行设置过。请只保留一处。",
)
BAD_VALUE = Text(
    "this value is not the number, date or tagged type that it looks like. Put it in quotes, with no tag.",
    "这个值看起来是数字、日期或带标签的类型，却无法这样解析。请给它加上引号，并去掉标签。",
)
TOO_DEEP = Text(
    "values are nested more than {depth} levels deep. Flatten them.",
    "嵌套超过了 {depth} 层。请减少层级。",
)
EXPANDS = Text(
    "aliases (`*name`) expand to too much, or to themselves. Write the values out.",
    "别名（`*name`）展开后过大，或引用了自身。请直接写出这些值。",
)
