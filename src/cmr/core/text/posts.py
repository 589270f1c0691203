"""What cmr writes where a team reads it: in a posted review, and in SARIF."""

from cmr.core.text import Text

SUMMARY = Text("Cross-model review of {commit}: {result}.", "对 {commit} 的跨模型复查：{result}。")
NOTHING_TO_RAISE = Text("nothing to raise", "没有要提的问题")
REVIEWED_BY = Text("Reviewed by {seats}.", "复查者：{seats}。")
SAID = Text("Raised in a thread already, and not repeated: {count}.", "另有 {count} 个已经有人提过，不再重复。")
INCOMPLETE = Text(
    "**This review is incomplete**: a model failed or left parts unread, so there may be more.",
    "**这次复查不完整**：有模型没跑完或有部分没看，可能还有别的问题。",
)
SOME_LEFT_OUT = Text("Some files were left out of the review.", "有些文件不在这次复查之列。")
DID_NOT_FIT = Text(
    "There was no room here for another {findings}: see `cmr show {id}`.",
    "还有 {findings}这里放不下，请看 `cmr show {id}`。",
)
DROPPED = Text("{findings} not posted", "另有 {findings}没有发布")
DROPPED_WHY = Text(
    "Dismissed, minor, unproven or over the limit. The full report is `cmr show {id}`, where the review ran.",
    "原因是被驳回、太轻微、未经证实或超出数量上限。在运行复查的机器上，`cmr show {id}` 可以查看完整报告。",
)
SHORTENED = Text("{text} … (shortened)", "{text} ……（有删节）")
NO_PLACE = Text("no place given", "没有给出位置")
PROOF = Text("Proof", "举证")
PROOF_PARTS = {
    "premise": Text("Premise", "前提"),
    "counter_evidence": Text("Counter-evidence", "反证"),
    "before_after": Text("Before and after", "改动前后"),
    "reachability": Text("Reachability", "如何触发"),
    "consequence": Text("Consequence", "后果"),
}

RULES = {
    "correctness": Text("The code does the wrong thing", "代码行为有误"),
    "security": Text("A security hole", "安全漏洞"),
    "spec": Text("A gap in the spec, or a departure from it", "需求有缺口，或代码偏离了需求"),
    "design": Text("A flaw of design", "设计缺陷"),
    "tests": Text("A gap in the tests", "测试不足"),
    "style": Text("A broken convention", "违反约定"),
    "finding": Text("A reviewer's finding", "复查者提出的问题"),
}
