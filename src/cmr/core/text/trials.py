"""Proof by test."""

from cmr.core.text import Text

BAD_PATH = Text(
    "The test cannot go at “{path}”. Give the path of a file inside the repository, relative to its root.",
    "测试不能放在“{path}”。请给出仓库内的文件路径，相对于仓库根目录。",
)
TIMED_OUT = Text("The test was stopped after {seconds} s.", "测试运行 {seconds} 秒后被终止。")
TIMED_OUT_ON_BASE = Text(
    "On the base, the test was stopped after {seconds} s.",
    "在基线版本上，测试运行 {seconds} 秒后被终止。",
)
DID_NOT_RUN = Text(
    "No test ran to a result: it could not be started, collected or set up, or it was skipped.",
    "没有测试跑出结果：它没能启动、收集或完成准备，或者被跳过了。",
)
STORED_MASKED = Text(
    "It was not run again: a secret was masked in the stored test or its command. Run it with `cmr prove`.",
    "没有重跑：保存的测试或命令里有机密被遮盖了。请用 `cmr prove` 运行。",
)
DID_NOT_RUN_ON_BASE = Text(
    "The test cannot run on the base, as when the code that it tests is new.",
    "这个测试在基线版本上跑不起来，被测代码是新增的就会这样。",
)
