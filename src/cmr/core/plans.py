"""Plans and the other records of a project: what reviewers are not shown, and what they may not advise."""

import re
from collections.abc import Iterable, Iterator
from posixpath import basename, splitext

from cmr.core.finding import Finding

PLANS_FOLDER = "docs/plans/"

_SETTLED = "session-settled:"
_ITEM = re.compile(r"^\s*(?:[-*+]|\d+[.)])\s")
_HEADING = re.compile(r"#{1,6}(?=\s)")
_BRANCH_KINDS = frozenset({"feat", "feature", "fix", "bugfix", "hotfix", "chore", "refactor", "plan"})
_TRUNKS = ("main", "master", "develop", "trunk")

_FOLDERS = r"docs/(?:plans|solutions|brainstorms)\b"
_EN_DROP = r"\b(?:delet(?:e|ing)|remov(?:e|ing)|drop|(?:git)?ignore|untrack|exclude|rm|(?:not|n't) (?:commit|check in))"
_EN_DROPPED = (
    r"(?:(?:should|must|can|could|to) be (?:deleted|removed|dropped|(?:git-?)?ignored|untracked|excluded)"
    r"|(?:not|n't) (?:be (?:committed|tracked|checked in)|belong in (?:the repo|git|version control)))"
)
_EN_FILLER = r"(?:(?:the|this|these|that|those|all|entire|whole|old|stale|new|files?|plans?|under|in|-r?f?)\s+)*"
_EN_KIND = r"(?:files?|folder|directory|documents?|docs?|plans?|brainstorms?|artifacts?)"
_EN_ENDS = r"(?=\s*(?:$|[.,;]|(?:from|before|or|and|entirely|since|because|as)\b))"
_ZH_DROP = r"(?:删除|删掉|删去|移除|忽略|不[应要该]+提交)"
_ZH_ENDS = r"(?=\s*(?:$|[，。；或并]))"
# {it} is the record as a whole: its path, or words for the file at which the finding points.
_ADVICE = (
    rf"{_EN_DROP}\s+{_EN_FILLER}{{it}}(?:\s+{_EN_KIND})?{_EN_ENDS}",
    rf"{{it}}(?:\s+{_EN_KIND})?\s+(?:should |must |do(?:es)? ?|should)?{_EN_DROPPED}",
    r"\b(?:add|put|list)\s+{it}(?:\s+\w+)?\s+(?:to|in)\s+(?:the\s+)?\.gitignore",
    rf"{_ZH_DROP}\s*{{it}}\s*(?:目录|文件夹)?(?:[下里中]的\w{{0,4}}(?:文件|文档))?{_ZH_ENDS}",
    rf"{{it}}\s*(?:目录|[下里中]的\w{{0,4}}(?:文件|文档))?(?:应该?|可以|需要)?(?:{_ZH_DROP}(?:到\w+)?{_ZH_ENDS}|加[入到进]\s*\.gitignore)",
)
_BY_PATH = rf"(?:\./)?{_FOLDERS}(?:[\w./*-]*[\w/*])?+"
_BY_WORDS = (
    rf"(?:(?:(?:this|the|these)\s+)?(?:\w+\s+)??{_EN_KIND}|[这该此][个些份]?(?:计划|方案)?(?:文件|文档|目录|计划))"
)


def without_settled(plan: str) -> str:
    """The plan with blank lines where its settled decisions were, so that every other line keeps its number."""
    lines = plan.split("\n")
    for block in list(_settled_blocks(lines)):
        lines[block] = [""] * len(lines[block])
    return "\n".join(lines)


def settled_decisions(plan: str) -> tuple[str, ...]:
    lines = plan.split("\n")
    return tuple(" ".join(_ITEM.sub("", " ".join(lines[block])).split()) for block in _settled_blocks(lines))


def plan_for_branch(branch: str | None, paths: Iterable[str]) -> str | None:
    """The one plan whose name has the words of the branch's last part, in a row. Several candidates are none."""
    if branch is None or branch in _TRUNKS:
        return None
    wanted = _words(basename(branch))
    plans = [path for path in paths if path.startswith(PLANS_FOLDER) and path.lower().endswith(".md")]
    names = {path: _words(splitext(basename(path))[0]) for path in plans}
    matching = [path for path, name in names.items() if wanted and f" {wanted} " in f" {name} "]
    if len(matching) > 1:
        matching = [path for path in matching if names[path].lstrip("0123456789 ") == wanted]
    return matching[0] if len(matching) == 1 else None


def advises_dropping_records(finding: Finding) -> bool:
    """Whether its title or advice is to delete or ignore plans, solutions or brainstorms, as opposed to mending one."""
    if finding.path and not re.match(_FOLDERS, finding.path) and basename(finding.path) != ".gitignore":
        return False
    at_record = bool(finding.path and re.match(_FOLDERS, finding.path))
    it = f"(?:{_BY_PATH}|{_BY_WORDS})" if at_record else _BY_PATH
    advice = re.compile("|".join(_ADVICE).replace("{it}", it), re.IGNORECASE | re.MULTILINE | re.ASCII)
    text = "\n".join((finding.title, finding.problem, finding.suggestion)).replace("`", "")
    negated = re.compile(r"(?:\bnot|n't|\bnever|不要|不应该?|不能|别)\s*$", re.IGNORECASE)
    return any(not negated.search(text[: found.start()][-12:]) for found in advice.finditer(text))


def _words(name: str) -> str:
    return " ".join(word for word in re.findall(r"[^\W_]+", name.casefold()) if word not in _BRANCH_KINDS)


def _settled_blocks(lines: list[str]) -> Iterator[slice]:
    """Each marked list item with what is nested in it, marked section, table row or paragraph."""
    done = 0
    for index, line in enumerate(lines):
        if index >= done and _SETTLED in line.casefold():
            start = index
            while start > done and not _opens_block(lines[start]) and _goes_on(lines[start - 1]):
                start -= 1
            done = max(_block_end(lines, start), index + 1)
            yield slice(start, done)


def _opens_block(line: str) -> bool:
    return bool(_ITEM.match(line) or _HEADING.match(line) or line.lstrip().startswith("|"))


def _goes_on(line: str) -> bool:
    """Whether the next line can be more of the same paragraph."""
    return bool(line.strip()) and (bool(_ITEM.match(line)) or not _opens_block(line))


def _block_end(lines: list[str], start: int) -> int:
    heading = _HEADING.match(lines[start])
    end = start + 1
    for index in range(end, len(lines)):
        line = lines[index]
        if not line.strip():
            continue
        if heading:
            inside = not (other := _HEADING.match(line)) or len(other[0]) > len(heading[0])
        else:
            inside = _indent(line) > _indent(lines[start]) or (_goes_on(lines[index - 1]) and not _opens_block(line))
        if not inside:
            break
        end = index + 1
    return end


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
