"""A ticket made of a finding. Its three fields are read by programs, and stay in English."""

from cmr.core.text import Text

FIELDS = "Blocked by: None\n\nStatus: ready-for-agent\n\nImpl: ready"

SOURCE = Text(
    "From finding {number} ({tier}) of the cross-model review {report}.",
    "来自跨模型复查 {report} 的第 {number} 条（{tier}）。",
)
RESTS_ON_SPEC = Text(
    "This is a gap in the spec: build what the user has confirmed in `prd.md`.",
    "这是需求本身的缺口：请按用户在 `prd.md` 里确认的内容来做。",
)
FINDING = Text("The finding", "问题")
EVIDENCE = Text("Verified evidence", "核实过的依据")
ACCEPTANCE = Text("Acceptance", "验收")

IN_SPEC = Text("`prd.md` settles the question, and the user has confirmed it.", "`prd.md` 已写明这一点，并经用户确认。")
GONE = Text("This no longer holds: {title}", "这个问题不再成立：{title}")
CASE = Text("This case now comes out right: {case}", "这种情形现在结果正确：{case}")
STORED_TEST = Text("The test {path} passes.", "测试 {path} 通过。")
NEW_TEST = Text("A test fails without the fix, and passes with it.", "有一个测试在修改前失败、修改后通过。")
SUITE = Text("The existing tests still pass.", "现有测试仍然通过。")
