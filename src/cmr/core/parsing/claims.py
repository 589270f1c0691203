"""What an answer says of the review as a whole: that it found nothing, or that it could not read the change.

Both lean away from a clean result: a hedged "no findings" is not a plain one.
"""

import re

_KIND = r"(?:(?:new|actionable|real|concrete|discrete|clear|obvious|significant|material|substantive|genuine|"
_KIND += r"reportable|remaining|correctness|security|functional|introduced|definite|confirmed|or|and),? ){0,5}"
_FAULT = r"(?:findings?|issues?|problems?|bugs?|defects?|regressions?|concerns?|violations?)"
_NONE = re.compile(
    rf"(?:^\W*|[:,;—–] ?|\b(?:found|find|see|have|has|are|were|is|identified|with|introduces?) )no {_KIND}{_FAULT}\b"
    rf"|(?:did not|didn.t|do not|don.t) (?:find|identify|see|spot) (?:any |an? )?{_KIND}{_FAULT}\b"
    rf"|^\W*(?:key.)?(?:new )?{_FAULT}\W+(?:none|0)\W*$|\bnothing to report\b|^\W*lgtm\W*$"
    r"|(?:未|没有?|暂未)(?:发现|找到)(?:任何|新的?|明显的?|实质性?的?|需要\w{2}的)*(?:问题|缺陷|bug|错误)"
    r"|(?:^\W*|[，：])(?:暂?无|没有|没)(?:任何|新的?|新增|明显的?)*(?:问题|发现)\W*$|^\W*(?:问题|发现)\W+无\W*$",
    re.IGNORECASE,
)
_HEDGE = re.compile(
    r"\b(?:but|except|however|other than|apart from|besides|yet|so far|if|whether|cannot)\b|但|除了|如果|是否", re.I
)

_MATERIAL = r"(?:patch|diff|materials?|changes?|changeset|repo|repository|workspace|anything|any (?:of the )?files?|the files|the code)"
_READ = r"(?:open|read|access|see|view|load|find|locate|inspect|retrieve|review)"
_UNABLE = r"(?:could ?not|can ?not|couldn.t|can.t|unable to|not able to|n.t able to|failed to|(?:no|n.t have|not have) access to)"
_ZH_MATERIAL = r"(?:补丁|diff|patch|材料|改动|变更|差异|仓库|任何文件)"
_ZH_UNABLE = (
    r"(?:(?:无法|未能|不能|没能|没法)(?:打开|读取|访问|查看|获取|阅读|找到|看到)|打不开|读不到|读不了|看不到|找不到)"
)
_UNREAD = re.compile(
    rf"(?:(?:^\W*|\b(?:i|we|i.m|but|and|so)\b[\w ]{{0,16}}?|: )(?:{_UNABLE}|did not|didn.t) (?:actually |even )?"
    rf"(?:{_READ}(?: or {_READ})? )?(?:the |this |your |any )?(?:(?:provided|attached|requested|supplied|actual|git|contents of the) )?"
    rf"`?(?:[\w./-]{{0,200}}[/.])?{_MATERIAL}\b(?!'s| (?:that|which|to|in (?:full|behavio))\b|/\w+[./](?!patch)))"
    r"|\b(?:patch|diff|material)(?: file)?`? (?:(?:could not|couldn.t|cannot|can.t) be (?:opened|read|accessed|found|loaded)"
    r"|(?:is|was) (?:not |un|in)(?:available|accessible|readable|provided|found|attached)|(?:is|was) missing\W*$)"
    r"|\bno (?:patch|diff) (?:was|is) (?:provided|attached|available|found)"
    rf"|{_ZH_UNABLE}[^，。；]{{0,20}}?{_ZH_MATERIAL}|{_ZH_MATERIAL}(?:文件|内容)?[` ]*{_ZH_UNABLE}",
    re.IGNORECASE,
)
_SENTENCE = re.compile(r"(?<=[.!?])\s+|[。！？\n]")
_LONGEST_SENTENCE = 600


def says_none(text: str) -> bool:
    # A label and its value may stand on two lines: `## Findings`, then `None`.
    text = re.sub(r"\n[\s*_-]*+(?=(?:none|无)\W{0,3}$)", ": ", text, flags=re.IGNORECASE | re.MULTILINE)
    return any(_NONE.search(sentence) and not _HEDGE.search(sentence) for sentence in _sentences(text))


def admits_unread(text: str) -> bool:
    return any(_UNREAD.search(sentence) for sentence in _sentences(text))


def _sentences(text: str) -> set[str]:
    return {sentence[:_LONGEST_SENTENCE].replace("*", "").strip("_ ") for sentence in _SENTENCE.split(text)}
