"""Git, freezing a change, `.cmr.yaml` and groups."""

from cmr.core.text import Text

NO_GIT = Text(
    "git is not installed, or is not on PATH. Install git 2.34 or newer.",
    "没有安装 git，或者它不在 PATH 里。请安装 git 2.34 或更新的版本。",
)
OLD_GIT = Text(
    "git {found} is too old. Install git {needed} or newer.",
    "git {found} 太旧了。请安装 git {needed} 或更新的版本。",
)
NO_FOLDER = Text(
    "The folder {folder} does not exist. Go to a git checkout and try again.",
    "目录 {folder} 不存在。请进入一个 git 工作区后重试。",
)
NO_CHECKOUT = Text(
    "{folder} is not in a git checkout that can be used. Run cmr inside one. Git said: {said}",
    "{folder} 不在可用的 git 工作区里。请在工作区内运行 cmr。git 的原话：{said}",
)
LINE_BREAK_IN_CHECKOUT = Text(
    "The path of the checkout has a line break in it: {folder}. Rename that folder.",
    "工作区的路径里有换行符：{folder}。请给那个目录改名。",
)
GIT_FAILED = Text("`git {command}` failed: {said}", "`git {command}` 失败了：{said}")
