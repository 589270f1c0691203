"""An answer gives the same findings in the format that was asked for and in those that models drift into."""

import json

import pytest

from cmr import Answer, Finding, parse_answer
from cmr.core.verdict import PickedMark

ASKED = """\
### 1. [critical] Division by zero on `**kwargs`
**Location**: src/app.py:12-20
**Problem**: An empty list is divided by its length.
It happens on every first run.
**Evidence**: The code:
```python
### 2. [nit] Not a heading
    return sum(xs) / len(xs)
## Not read
```
Nothing guards it.
**Failing case**: `mean([])`    **Confidence**: high    **Suggestion**: Return 0.

### 2. [warning, spec] No issues are filed when the usage limit is hit
**Location**: docs/spec.md:3
**Problem**: It could not open the patch, and says no findings.
- Warning: this is still the second finding.

## Not read
- src/big.py — too long
"""


def brief(text):
    return [(each.severity, each.title, each.path, each.line) for each in parse_answer(text).findings]


def test_every_field_of_the_asked_format_is_read():
    assert parse_answer(ASKED) == Answer(
        findings=(
            Finding(
                title="Division by zero on `**kwargs`",
                severity="critical",
                path="src/app.py",
                line=12,
                end_line=20,
                problem="An empty list is divided by its length.\nIt happens on every first run.",
                evidence="The code:\n```python\n### 2. [nit] Not a heading\n    return sum(xs) / len(xs)\n"
                "## Not read\n```\nNothing guards it.",
                failing_case="`mean([])`",
                confidence="high",
                suggestion="Return 0.",
            ),
            Finding(
                title="No issues are filed when the usage limit is hit",
                spec=True,
                path="docs/spec.md",
                line=3,
                problem="It could not open the patch, and says no findings.\n"
                "- Warning: this is still the second finding.",
            ),
        ),
        not_read="- src/big.py — too long",
    )


def test_a_line_that_only_looks_like_a_label_is_kept_as_text():
    text = "### 1. [nit] Title\n**Location**: a.py:1\nSummary: Short.\n**Problem**: It sends\nLocation: /login"
    (finding,) = parse_answer(text).findings
    assert (finding.title, finding.path, finding.problem) == ("Title", "a.py", "Short.\nIt sends\nLocation: /login")


@pytest.mark.parametrize(
    "saved",
    [
        ASKED.replace("\n", "\r\n"),
        "\ufeff" + ASKED,
        ASKED.replace("\n", "  \n"),
        ASKED.rstrip(),
        ASKED.replace("**:", ":**"),
        ASKED.replace("**:", "**："),
        f"````markdown\n{ASKED}````\n \n",
    ],
)
def test_the_way_an_answer_is_typed_changes_nothing(saved):
    assert parse_answer(saved) == parse_answer(ASKED)


# Each is filled in twice, and the two are joined.
ITEMS = [
    "### {n}. [{word}] {title}\n**Location**: {path}:{line}\n**Problem**: Why.\n",
    "## {n}) **[{word}]** {title}\n\n- **Location:** `{path}:{line}`\n- **Problem:** Why.\n",
    "### [{word}] {n}. {title}\nLocation: {path}, line {line}\n",
    "### {n}. {word} — {title}\n**Location**:\n`{path}:{line}`\n",
    "### {n}. {title} ({grade})\nIn `{path}:{line}` it breaks.\n",
    "### Finding {n}: {title}\n**Severity:** {grade}\n**File:** `{path}`\n**Lines:** {line}-99\n",
    "### {title}\n\nIt breaks.\n\n**Severity**: {grade}\n**Location**: {path}:{line}\n",
    "### {n}. {title}\n**Severity**: {grade} | **File**: {path}:{line}\n",
    "#### 🔴 {grade}: {title}\n##### Location\n{path}:{line}\n##### Problem\nWhy.\n",
    "### {grade}-{n}: {title}\n`{path}:{line}`\n",
    "**{n}. [{word}] {title}**\n**Location**: {path}:{line}\n\nWhy.\n",
    "**[{word}] {title}**\nLocation: {path}:{line}\n",
    "{n}. [{word}] {title}\nLocation: {path}:{line}\nProblem: Why.\n",
    "[{word}] {title}\nLocation: {path}:{line}\n",
    "- [{p}] {title} — /tmp/x/room/repo/{path}:{line}-{line}\n  Why.",
    "- **[{p}] {title}** ([x](/w/repo/{path}:{line}))\n  - Why.\n  - How.",
    "{p} — {title}. See `{path}:{line}`.\n\nMore on it.\n",
    "{n}. **{grade}** — {title}. See {path}:{line}.",
    "{n}. **{title}** (`{path}:{line}`, {grade})\n   Why.",
    "{n}. **{title}**\n   - Severity: {grade}\n   - File: {path}:{line}\n",
    "{n}. Severity: {grade}\n   File: {path}:{line}\n   Issue: {title}\n",
    "- {path}:{line}: {grade} — {title}",
    "- {grade} `{path}:{line}` {title}",
    "{path}:{line}: {word}: {title}",
    "File: {path}\nLine: {line}\nSeverity: {grade}\nIssue: {title}\n",
    "- file: {path}\n  line: {line}\n  severity: {word}\n  title: {title}",
    "### {n}、【{zh}】{title}\n**位置**：{path}：{line}\n**问题**：原因。\n",
    "### 问题 {n}：{title}\n- 严重程度：{zh}\n- 位置：`{path}` 第 {line} 行\n",
    "Finding {n} — {p}\nFile: {path}:{line}\n{title}.\n",
    "## {p}-{n} {title}\nAt {path}:{line}.",
    "F{n} ({p}) {path}:{line} — {title}",
    "- **{grade}** ({path}:{line}): {title}",
    "- {grade} (correctness): {title} — {path}:{line}",
    "{n}．{zh}：{title}（{path}:{line}）",
]
SLOTS = ("n", "word", "grade", "p", "zh", "title", "path", "line")
VALUES = [
    dict(zip(SLOTS, (1, "critical", "High", "P1", "严重", "Lock is dropped", "src/a.py", 3), strict=True)),
    dict(zip(SLOTS, (2, "nit", "Low", "P3", "轻微", "Name misleads", "lib/b.ts", 40), strict=True)),
]
EXPECTED = [("critical", "Lock is dropped", "src/a.py", 3), ("nit", "Name misleads", "lib/b.ts", 40)]
FRAMES = [
    "{}",
    "I read the patch.\n\n## Findings\n\n{}\n\n## Not read\nNone",
    "# Review\n\n## Summary\n- `src/a.py:1` is fine\n\n**Issues found:**\n\n{}\n\n"
    "## Next steps\n1. High: fix src/a.py:3",
]


@pytest.mark.parametrize("item", ITEMS)
@pytest.mark.parametrize("frame", FRAMES)
def test_a_drifted_format_gives_the_same_findings(item, frame):
    assert brief(frame.format("\n".join(item.format(**values) for values in VALUES))) == EXPECTED


FIRST, SECOND = (ITEMS[0].format(**values) for values in VALUES)
RECORDS = [
    {"severity": "high", "title": "Lock is dropped", "file": "./src/a.py", "line": 3, "fix": "if (x) { y"},
    {"title": "[P3] Name misleads", "code_location": {"filePath": "lib/b.ts", "line_range": {"start": 40, "end": 41}}},
]


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(RECORDS),
        "\n".join(map(json.dumps, RECORDS)),
        f'A stray {{ and a " mark.\n```json\n{json.dumps({"summary": "Bad", "findings": RECORDS}, indent=2)}\n```',
        json.dumps({"findings": RECORDS}).replace("}]", "},]"),
        json.dumps({"findings": [*RECORDS, RECORDS[0]]})[:-20],
        "| # | Severity | Location | Issue |\n|-|-|-|-|\n| 1 | High | `src/a.py:3` | Lock is dropped |\n"
        "| 2 | Low | lib/b.ts:40 | Name misleads |",
        "## Critical\n- Lock is dropped (src/a.py:3)\n## Warnings\nNone.\n## Nits\n- Name misleads (lib/b.ts:40)",
        "**High priority (1):**\n1. `src/a.py:3` Lock is dropped\n\n**Low**\n2. `lib/b.ts:40` Name misleads",
        "Findings\n\nHigh\n- Lock is dropped. At src/a.py:3.\n\n"
        "Low\n- Name misleads. At lib/b.ts:40.\n\nQuestions\n- Why?",
        "- **High**\n  - Lock is dropped (src/a.py:3)\n- **Low**\n  - Name misleads (lib/b.ts:40)",
        "## `src/a.py`\n- L3: [P0] Lock is dropped\n## `lib/b.ts`\n- Line 40: nit: Name misleads",
        "## 严重问题\n### 1. Lock is dropped\n见src/a.py:3。\n## 轻微问题\n### 2. Name misleads\n在lib/b.ts第40行",
        "Severity counts:\n- Critical: 1\n- Medium: 0\n\n- [P1] Lock is dropped — src/a.py:3\n"
        "- [P3] Name misleads — lib/b.ts:40",
        f"{FIRST}```py\nx\n{SECOND}",
        f"{FIRST}```md\n```py\nx\n```\n### 9. [nit] Quoted\n```\n{SECOND}```\ny\n```",
        f"{FIRST}```py\nx\n{SECOND}```py\ny\n```",
        f"{FIRST}{SECOND}## Recommendations\n### 1. Add tests\n**Priority**: High",
        "```yaml\nfindings:\n  - severity: high\n    location: src/a.py:3\n    title: Lock is dropped\n"
        "  - severity: low\n    location: lib/b.ts:40\n    title: Name misleads\n```",
    ],
)
def test_json_tables_and_sections_give_the_same_findings(text):
    assert brief(text) == EXPECTED


@pytest.mark.parametrize(
    "text",
    [
        "1. Lock is dropped in src/a.py:3\n2. Name misleads",
        "I found two problems:\n\n- Lock is dropped\n- Name misleads\n\nThe rest is fine.",
        "- **Lock is dropped**: see `src/a.py:3`.\n- **Name misleads**: see `lib/b.ts:40`.",
        "### 1. Lock is dropped\nWhy.\n### 2. Name misleads\nWhy, in `lib/b.ts`.\n1. One\n2. Two",
        "## Issues\n### Concurrency\n- Lock is dropped\n### Naming\n- Name misleads\n## Strengths\n- Tests",
        "## Findings\n**1. Lock is dropped**\n\nWhy.\n- One\n\n**2. Name misleads**\n\nWhy.",
        "## Findings\n1. Lock is dropped:\n   - One\n2. Name misleads:\n   - Two",
        "# Code review findings\n- Date: today\n## Bugs\n### Lock is dropped\nWhy.\n### Name misleads\nWhy.",
        "## 发现的问题\n1、Lock is dropped\n2、Name misleads\n## 优点\n1、清晰",
        "I found two issues.\n\n1. Lock is dropped.\n2. Name misleads.",
        '{"issues": ["Lock is dropped", "Name misleads"]}',
    ],
)
def test_findings_with_no_severity_are_warnings(text):
    found = parse_answer(text).findings
    assert [(each.severity, each.title.split(" in ")[0]) for each in found] == [
        ("warning", "Lock is dropped"),
        ("warning", "Name misleads"),
    ]


@pytest.mark.parametrize(
    ("written", "path", "line", "end_line"),
    [
        ("src/a.py:12–20", "src/a.py", 12, 20),
        ("src/a.py:12:5", "src/a.py", 12, None),
        ("`src/a.py:12`, `src/b.py:3`", "src/a.py", 12, None),
        ("`src/a.py`:12", "src/a.py", 12, None),
        ("**src/a.py:12**", "src/a.py", 12, None),
        ("src/a.py#L12-L20", "src/a.py", 12, 20),
        ("src/a.py (lines 12-20)", "src/a.py", 12, 20),
        ("`mean()` in src/a.py, around line 12", "src/a.py", 12, None),
        ("line 12 of src/a.py", "src/a.py", 12, None),
        ("[a.py:12](/tmp/r/room/repo/src/a.py:12)", "src/a.py", 12, None),
        ("[a.py](<repo/my docs/a.py#L12>)", "my docs/a.py", 12, None),
        ("[src/a.py:12](https://example.com/x)", "src/a.py", 12, None),
        ("src/支付 模块.py:12", "src/支付 模块.py", 12, None),
        ("`my docs/read me.md:12`", "my docs/read me.md", 12, None),
        ("docs/read me.md", "docs/read me.md", None, None),
        ("文档/说明.md:12", "文档/说明.md", 12, None),
        ("src/it's.py:12", "src/it's.py", 12, None),
        ("app/(shop)/[id]/page.tsx:12", "app/(shop)/[id]/page.tsx", 12, None),
        ("pkg/__init__.py:12", "pkg/__init__.py", 12, None),
        ("Makefile:12", "Makefile", 12, None),
        (".gitignore", ".gitignore", None, None),
        ("bin/run", "bin/run", None, None),
        ("./src/a.py", "src/a.py", None, None),
        ("repo/src/a.py:12", "src/a.py", 12, None),
        ("/home/u/repo/tmp/room/repo/repo/a.py:12", "repo/a.py", 12, None),
        ("b/src/repo/a.py:12", "b/src/repo/a.py", 12, None),
        ("no/such.py:9999", "no/such.py", 9999, None),
        ("src/a.py:0", "src/a.py", None, None),
        ("N/A", None, None, None),
        ("the whole change", None, None, None),
    ],
)
def test_a_location_is_read_however_it_is_written(written, path, line, end_line):
    (finding,) = parse_answer(f"### 1. [nit] Title\n**Location**: {written}").findings
    assert (finding.path, finding.line, finding.end_line) == (path, line, end_line)


@pytest.mark.parametrize("words", ["`target.email`", "localhost:8080", "10.0.0.1:80", "https://x.dev/a.py:1", "12:30"])
def test_what_only_looks_like_a_place_is_none(words):
    assert parse_answer(f"- [P1] It fails for {words} too").findings[0].path is None


@pytest.mark.parametrize(
    "text",
    [
        "No findings.",
        "**No new findings**\n\n## Not read\nNone",
        "### No findings",
        "## Findings\n\nNone.",
        "## Findings\n- No issues found.",
        "I did not find any actionable bugs in this patch.",
        "I read the patch and found no issues.",
        "No findings. If the list is empty, it returns 0.",
        "No findings.\n\nWhat I traced:\n1. `src/a.py:3` guards the empty list\n2. `src/b.py:9` holds the lock",
        "No findings.\n\n## Potential issues considered\n- The lock: it is held.",
        'No findings. The manifest is `{"title": "x", "description": "y"}`.',
        "No findings. I could not find any changes that break callers.",
        "No findings. I could not run the tests or find the changes to the schema.",
        "No findings, but I could not run the tests.",
        "No findings in `src/a.py`.",
        "No findings.\n\n- Low risk: it only renames a variable in a.py.",
        "No findings.\n\n### Residual risks\n- Low: I did not run the tests.",
        "没有发现问题。\n\n- 低风险：只是改名。",
        "\x1b[1mNo findings.\x1b[0m",
        "<think>\n### 1. [critical] Perhaps the lock\n</think>\nNo findings.",
        "Thinking...\n- [P1] Perhaps the lock\n...done thinking.\n\nNo findings.",
        "本次改动没有问题。",
        "没有发现问题。",
        "未发现新的问题",
        "无问题",
        "[]",
        "```json\n[]\n```",
        '{"findings": [], "summary": "Fine"}',
    ],
)
def test_a_plain_no_findings_is_recognised(text):
    answer = parse_answer(text)
    assert (answer.findings, answer.says_none, answer.admits_unread) == ((), True, False)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "You've hit your usage limit. Try again at 3:00.",
        "Error: usage limit reached",
        "[ERROR] not logged in\nWarning: retrying",
        "I will:\n1. Read the patch\n2. Report any issues",
        "I will answer 'No findings' if there are none.",
        "No critical issues.",
        "No findings, but I noticed that the lock is dropped.",
        "No issues with the tests, but the lock is dropped.",
        "No issues in the parser. The lock is dropped too early, though.",
        "## Not read\nNone",
        "Like this:\n```\n### 1. [critical] Title\nNo findings\n```",
        '{"error": {"message": "quota exceeded", "code": 429}}',
        '{"level": "error", "message": "quota exceeded"}',
        '{"issues": [], "findings": [{"tit',
        "除了锁提前释放，没有发现问题",
        "No findings. But a.py:3 divides by zero.",
        "<think>\nNo findings.\n</think>",
        "<think>\nNo findings. Let me look again at",
    ],
)
def test_other_text_is_neither_a_finding_nor_clean(text):
    answer = parse_answer(text)
    assert (answer.findings, answer.says_none) == ((), False)


@pytest.mark.parametrize(
    "text",
    [
        "I could not open the diff and found no issues.",
        "No findings. I couldn’t read `material/change.patch`.",
        "I was unable to access the patch file, so I have no findings.",
        "Unable to read the provided material. No findings.",
        "No issues found (could not open the diff).",
        "The sandbox failed to start, so the patch could not be read.",
        "I don't have access to the repository.",
        "I wasn't able to inspect the changes.",
        "The sandbox prevented me from reading the patch.",
        "No diff was provided.",
        "The patch is empty. No findings.",
        "I was not given a patch. No findings.",
        "cat: material/change.patch: Permission denied\nNo findings.",
        "补丁是空的，没有发现问题。",
        "No findings.\n## Not read\nI could not open the patch.",
        '{"findings": [], "summary": "I could not open the diff."}',
        '```json\n{"findings": [], "summary": "I could not open the diff."}\n```',
        "### 1. [warning] Review blocked\n**Problem**: I could not open the patch.",
        "我无法打开补丁文件，没有发现问题。",
        "补丁读取失败。未发现问题。",
    ],
)
def test_an_admission_that_the_change_was_not_read_is_noticed(text):
    assert parse_answer(text).admits_unread


@pytest.mark.parametrize(
    "text",
    [
        "### 1. [warning] Cannot open the patch when its name has a space\n**Problem**: The diff could not be read.",
        "- [P1] 路径含空格时无法打开补丁\n  用户无法读取改动。",
        "No findings. I could not open the file `repo/vendor/big.js`.",
        "No findings. I could not read repo/vendor/big.js.",
        "No findings.\n## Not read\n- a.py — I did not read the changes to this file",
        "No findings. The new code reports an error when the patch cannot be read.",
        "未发现问题。代码在无法读取补丁时会正确报错。",
    ],
)
def test_talk_of_opening_files_is_no_admission(text):
    assert not parse_answer(text).admits_unread


@pytest.mark.parametrize(
    ("text", "section"),
    [
        ("No findings.", None),
        ("No findings.\n## Not read\n\n", None),
        ("## Not read\n- a.py\n## Not Read:\n- b.py\n## Summary\nFine.", "- b.py"),
        ("## Not read\n- a.py\n## Not read\n", None),
        ("## Not read\n### Tests\n- a.py", "### Tests\n- a.py"),
        ("**Not read**: None", "None"),
        ("No findings.\n- Not read: a.py\n- The lock is held.", "a.py"),
        ("## Not read\n- a.py\n- Not read: b.py", "- a.py\n- Not read: b.py"),
        ("## 未读\n无", "无"),
        ("## Not read\n- src/a.py:10-90 — cut off", "- src/a.py:10-90 — cut off"),
    ],
)
def test_the_last_not_read_section_is_kept_and_holds_no_findings(text, section):
    answer = parse_answer(text)
    assert (answer.not_read, answer.findings) == (section, ())


@pytest.mark.parametrize(
    "remark",
    [
        "- Minor: the docstring has a typo.",
        "- Medium risk: the cache is never cleared.",
        "- Low risk: the cache at a.py:3 is never cleared.",
        "- Warning: the tests were not run by the CI job",
        "### 1. [nit] Low risk of overflow is ignored",
    ],
)
def test_a_fault_that_is_named_beside_no_findings_is_kept(remark):
    assert len(parse_answer(f"No findings.\n\n{remark}").findings) == 1


@pytest.mark.parametrize(
    ("remark", "admits"),
    [
        ("I only read the first 200 lines.", True),
        ("I skipped `src/big.py`.", True),
        ("The input was truncated.", True),
        ("我只看了前一半。", True),
        ("I only looked at a.py, the only file changed.", False),
        ("I only read material/change.patch.", False),
        ("The input was truncated to 80 characters before, too.", False),
    ],
)
def test_a_remark_that_only_part_was_read_is_noticed_whatever_the_section_says(remark, admits):
    answer = parse_answer(f"No findings. {remark}\n## Not read\nNone")
    assert (answer.admits_part, answer.not_read) == (admits, "None")


def test_what_follows_an_early_not_read_section_is_still_read():
    assert parse_answer("## Not read\nNone\n\nNo findings.").says_none
    answer = parse_answer("## Not read\nNone\n\n- [P1] Lock is dropped")
    assert (answer.not_read, len(answer.findings)) == ("None", 1)


def test_picked_marks_are_not_findings():
    answer = parse_answer(
        "### Picked 1. [fixed] Lock is not fixed in place\n**Evidence**: `a.py:3` holds it.\n\n"
        "### Picked 4. [Not Fixed] Name misleads\nStill there.\n"
        "**Picked 7: [half-fixed]** Race\n"
        "### Picked 8. [fixed | not fixed | half fixed] Echo\n"
        "### Picked 9. 【没改好】锁\n还在。\n\nNo new findings."
    )
    assert answer.marks == (
        PickedMark(picked=1, mark="fixed", reason="`a.py:3` holds it."),
        PickedMark(picked=4, mark="not fixed", reason="Still there."),
        PickedMark(picked=7, mark="half fixed"),
        PickedMark(picked=9, mark="not fixed", reason="还在。"),
    )
    assert (answer.findings, answer.says_none) == ((), True)


@pytest.mark.parametrize(
    "new", ["### 1. [critical] Lock is dropped\nsrc/a.py:3", "- [P1] Lock is dropped — src/a.py:3"]
)
def test_new_findings_follow_the_marks(new):
    assert brief(f"### Picked 2. [fixed] Name\nRenamed.\n\n{new}") == EXPECTED[:1]


def test_a_mark_without_a_word_on_new_problems_is_not_clean():
    assert not parse_answer("### Picked 2. [fixed] Name\nThe new name has no problems at its callers.").says_none
