"""The words by which reviewers label a severity, a field of a finding and a section of an answer."""

import re
from typing import Literal, TypeVar

from attrs import frozen

from cmr.core.finding import Confidence, Severity

Section = Literal["findings", "aside", "neutral"]
_T = TypeVar("_T")


def table(words: dict[_T, str]) -> dict[str, _T]:
    return {word: meaning for meaning, spelt in words.items() for word in spelt.split("|")}


SEVERITY: dict[str, Severity] = table(
    {
        "critical": "critical|p0|p1|blocker|blocking|high|severe|fatal|must fix|error|严重|致命|高|高危|阻塞|阻断|紧急|必须修复|必须处理",
        "warning": "warning|warn|p2|medium|med|moderate|major|important|should fix|警告|中|中等|中危|重要|一般|主要",
        "nit": "nit|nitpick|p3|p4|low|minor|trivial|info|suggestion|optional|non blocking|低|低危|轻微|次要|提示|建议|细节|小问题",
    }
)
CONFIDENCE: dict[str, Confidence] = table({"high": "high|高", "medium": "medium|moderate|中", "low": "low|低"})
FIELD: dict[str, str] = table(
    {
        "title": "title|summary|headline|finding|标题",
        "location": "location|locations|file|files|path|file path|filename|file line|where|absolute file path|"
        "code location|位置|文件|路径|文件位置|代码位置|涉及文件",
        "line": "line|lines|line number|start line|line start|start|line range|行|行号",
        "end_line": "end line|line end|end",
        "severity": "severity|priority|level|严重程度|严重性|严重级别|级别|等级|优先级",
        "problem": "problem|issue|description|what|details|detail|body|message|comment|explanation|impact|why|"
        "why it matters|risk|问题|问题描述|描述|现象|说明|影响|原因|风险",
        "evidence": "evidence|code|snippet|quote|reasoning|证据|依据|代码|代码片段",
        "failing_case": "failing case|failure scenario|scenario|repro|reproduction|失败用例|失败场景|失败案例|复现|触发条件",
        "confidence": "confidence|置信度|把握|信心",
        "suggestion": "suggestion|fix|suggested fix|minimal fix|recommendation|remediation|建议|修复|修复建议|修改建议",
    }
)

_RANK = "|".join(sorted((word.replace(" ", "[ -]") for word in SEVERITY), key=len, reverse=True))
_GRADED = rf"(?P<word>{_RANK})(?:[ -](?:severity|priority|risk)|优先级|风险)?"
_BRACKETS = re.compile(r"[\[【(（]([^\[\]【】()（）]{1,60})[\]】)）](?!\()[*`\s]*")
_LEADING = re.compile(
    rf"{_GRADED}(?P<after>[*`]* ?(?:[(（][^()（）]{{1,40}}[)）]\**)? ?(?:[:：—–|·]|-+ )|\*\*|(?<=\d)\.? )", re.I
)
_TRAILING = re.compile(rf" [—–-] \**{_GRADED}\**$", re.I)
_IN_TEXT = re.compile(rf"(?<![a-z-])(?:{_RANK})(?![a-z])", re.I)
_SPEC = ("spec", "规格", "需求")
_LABEL = re.compile(r"(?P<name>file:line|[^\W\d][\w /-]{0,24}?)(?:\(s\))?(?:[*_ ]*[:：](?:\*\*|__)?|\**$)", re.I)
_NOTHING = re.compile(
    r"(?:none|nothing|n/?a|nil|0|no (?:\w+ ){0,2}(?:findings|issues|problems|bugs|concerns))"
    r"(?: (?:were |was )?(?:found|identified|noted|to report))?(?:\W*$|[.;:,] | [—–(-])|(?:无|暂无|没有|未发现)(?:问题)?(?:\W|$)",
    re.I,
)

_FAULTS = r"findings?|issues|problems|bugs|concerns|defects|violations|blockers|warnings|nits|nitpicks|regressions|vulnerabilities"
_FINDINGS = re.compile(
    rf"\b(?:{_FAULTS}|review comments?|(?:required|requested) changes)\b|问题|发现|缺陷|必须|建议优化", re.I
)
_ASIDE = re.compile(
    r"\b(?:summary|overview|scope|strengths?|positives?|good|well|praise|verif\w+|checked|checks|reviewed|conclusions?|"
    r"verdict|recommend\w+|suggestions|next steps|action|plan|questions|assumptions|notes|resolved?|fixed|addressed|"
    r"closed|previous\w*|prior|non issues|no|not|assessment|coverage|output)\b|"
    r"总结|总体|结论|概述|优点|亮点|范围|验证|已修复|已解决|已检查|建议$|下一步|顺序|未发现|没有",
    re.I,
)
_NOT_READ = re.compile(
    r"(?:not[ -]read|unread|not reviewed|未读|未阅读|没读|没看|没有读|未查看)(?: files| parts|的?(?:部分|文件|内容))?"
    r"[*_ #]*(?:[:：]\**(?P<rest>.*)|$)",
    re.I,
)


@frozen
class Tag:
    """A severity written on a finding's first line, and the rest of that line."""

    severity: Severity
    spec: bool
    word: str
    rest: str


def key(words: str) -> str:
    """One spelling for `filePath`, `file_path` and `**File path**`."""
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", words).lower()))


def severity_in(text: str) -> Severity | None:
    found = _IN_TEXT.search(text)
    return SEVERITY.get(key(found[0].lower())) if found else None


def confidence_in(text: str) -> Confidence | None:
    words = key(text[:40]).split()
    return CONFIDENCE.get(words[0]) if words else None


def is_nothing(text: str) -> bool:
    """Whether the text is `None` or one of its kin, perhaps with a remark after it."""
    return bool(_NOTHING.match(text.lstrip("*_`(（ ")))


def read_tag(text: str) -> Tag | None:
    """Reads `[warning, spec] Title`, `P1 — Title`, `**High** Title` and `Title (high)`."""
    position, inside = int(text.startswith("`[")), ""
    while brackets := _BRACKETS.match(text, position):
        position, inside = brackets.end(), f"{inside},{brackets[1]}"
    if tag := _bracketed(inside, text[position:]):
        return tag
    leading = _LEADING.match(text)
    if leading and (word := key(leading["word"].lower())) in SEVERITY and word not in FIELD:
        return Tag(SEVERITY[word], False, word, text[leading.end() :])
    return None


def read_trailing_tag(text: str) -> Tag | None:
    text = text.rstrip("*. ")
    if (trailing := _TRAILING.search(text)) and (word := key(trailing["word"].lower())) in SEVERITY:
        return Tag(SEVERITY[word], False, word, text[: trailing.start()])
    tags = (_bracketed(found[1], text[: found.start()] + text[found.end() :]) for found in _BRACKETS.finditer(text))
    return next((tag for tag in tags if tag and tag.word not in ("error", "optional", "info")), None)


def _bracketed(inside: str, rest: str) -> Tag | None:
    parts = [
        re.sub(r" ?(?:severity|priority|优先级) ?", "", key(part)) for part in re.split(r"[,，、/|:：]", inside.lower())
    ]
    spec = any(part in _SPEC for part in parts)
    word = next((part for part in parts if part in SEVERITY), "warning" if spec else None)
    return Tag(SEVERITY[word], spec, word, rest) if word and parts[-2:-1] != ["confidence"] else None


def read_label(text: str) -> tuple[str, str] | None:
    """The field that the text opens, and what follows its label."""
    label = _LABEL.match(text)
    field = FIELD.get(key(label["name"])) if label else None
    return (field, text[label.end() :].strip()) if label and field else None


def read_section(title: str) -> Section:
    words = key(re.sub(r"[(（].*", "", title))
    if _ASIDE.search(words) and not re.search(rf"(?:found|following) .*(?:{_FAULTS})|findings and", words, re.I):
        return "aside"
    return "findings" if _FINDINGS.search(words) or is_grade(title) else "neutral"


def is_grade(title: str) -> bool:
    """Whether a title only names a severity, as `High priority (2)` or `Critical issues` do."""
    words = key(re.sub(r"[(（].*", "", title).lower())
    return bool(re.fullmatch(rf"(?:(?:{_RANK}) ?)+(?:severity|priority|优先级)? ?(?:{_FAULTS}|问题)?", words[:60]))


def read_not_read_title(text: str) -> str | None:
    """What follows the title of a `Not read` section on its own line, or None for any other text."""
    title = _NOT_READ.match(text)
    return (title["rest"] or "") if title else None
