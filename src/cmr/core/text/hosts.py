"""The coding agents that run cmr, and what each has to be told in its own terms."""

from cmr.core.text import Text

UNREADABLE_MODEL_LINE = Text(
    "--model-line names no model: “{line}”. Copy the system prompt's own line about the model word for word, such as "
    "“You are powered by the model …” or “- Model: provider/id”. If there is none, ask the user and pass --author.",
    "--model-line 里读不出模型：“{line}”。请原样复制系统提示中说明模型的那一行，例如"
    "“You are powered by the model …”或“- Model: provider/id”。如果没有这样一行，请询问用户，再用 --author 指定。",
)

WAIT_IN_CLAUDE = Text(
    "Run the command with `run_in_background: true`, and wait to be told that it has ended. Do not poll it.",
    "用 `run_in_background: true` 运行这条命令，然后等待结束通知，不要轮询。",
)
WAIT_IN_CODEX = Text(
    "Run the command in the foreground. While `exec_command` answers with a session id, call `write_stdin` on that "
    "session with no input and the longest `yield_time_ms`, for up to 40 minutes.",
    "在前台运行这条命令。只要 `exec_command` 返回的还是会话编号，就对该会话调用 `write_stdin`"
    "（不带输入，`yield_time_ms` 取最大值），最多等 40 分钟。",
)
WAIT_IN_PI = Text(
    "Run the command in the foreground with `timeout: 2400` (seconds).",
    "在前台运行这条命令，并设置 `timeout: 2400`（秒）。",
)
WAIT_IN_OMP = Text(
    "Run the command with `timeout: 2400` (seconds). If it is moved to the background, wait for that job's result.",
    "运行这条命令，并设置 `timeout: 2400`（秒）。如果它被转到后台，就等待该任务的结果。",
)
WAIT_ANYWHERE = Text(
    "Run the command with your shell tool's time limit set to 40 minutes. If it has no such setting, use its "
    "background mode and wait until the command has ended.",
    "运行这条命令，并把 shell 工具的时限设为 40 分钟。如果不能设置时限，就用它的后台模式，等到命令结束。",
)

ALWAYS_ALLOW_IN_CLAUDE = Text(
    "Choosing “don't ask again” saves a `Bash(cmr …)` rule in this project's `.claude/settings.local.json`; matching "
    "commands then run without asking. To undo it, remove the rule in `/permissions`.",
    "选择“don't ask again”会在本项目的 `.claude/settings.local.json` 里保存一条 `Bash(cmr …)` 规则，"
    "之后匹配的命令不再询问。要撤销，请在 `/permissions` 中删除这条规则。",
)
ALWAYS_ALLOW_IN_CODEX = Text(
    "Choosing “don't ask again” saves a `prefix_rule` for `cmr` in `rules/default.rules` in Codex's folder "
    "(`~/.codex` unless CODEX_HOME is set); matching commands then run outside the sandbox without asking, in every "
    "project. To undo it, delete that line and restart Codex.",
    "选择“don't ask again”会在 Codex 目录（默认 `~/.codex`，或 CODEX_HOME）的 `rules/default.rules` 里为 `cmr` "
    "保存一条 `prefix_rule`，之后在任何项目中，匹配的命令都会不经询问在沙箱外运行。要撤销，请删除那一行并重启 Codex。",
)
