"""A text that the host wrote is masked before it is saved, and its draft goes only once it is safe."""

from pathlib import Path

import pytest

from tests.fake_tools.agent import FOUND, Agent
from tests.support.reviewing import verdict
from tests.support.secrets import github_token

pytestmark = pytest.mark.fake_tools


@pytest.fixture
def agent(project):
    project.write({"task/prd.md": "# Averages\n"})
    return Agent(project)


@pytest.fixture
def draft(home):
    path = home / "draft.md"
    path.write_text(f"## Notes\n\nIt used {github_token()}\n")
    return path


@pytest.mark.parametrize(
    ("flags", "folder"),
    [
        ((), ".git/cmr/reports"),
        (("--task", "task"), "task/cross-model-review"),
        (("--task", "task", "--log-review"), "task/log-review"),
    ],
)
def test_a_draft_is_masked_saved_and_deleted(agent, draft, flags, folder):
    written = agent.step("report", "--file", str(draft), *flags)
    saved = Path(written["saved"])
    assert (saved.parent, saved.read_text(), draft.exists()) == (agent.checkout.root / folder, written["text"], False)
    assert (github_token() in written["text"], written["redactedCount"]) == (False, 1)
    assert [(each["line"], each["section"]) for each in written["redactions"]] == [(3, "Notes")]


@pytest.mark.parametrize("before", [b"# Report\nText", b"# Report\nText\n\n\n", b"# Report\r\nText\r\n\r\n"])
def test_appended_lines_count_in_the_saved_file(agent, draft, home, before):
    (saved := home / "saved.md").write_bytes(before)
    (masked,) = agent.step("report", "--file", str(draft), "--append", str(saved))["redactions"]
    assert saved.read_bytes().split(b"\n")[masked["line"] - 1].startswith(b"It used")


@pytest.mark.parametrize("flags", [("--task", "no-such"), ("--append", "no-such.md"), ("--task", "blocked")])
def test_a_draft_that_cannot_be_saved_stays(agent, draft, flags):
    agent.checkout.write({"blocked/cross-model-review": "A file where the folder belongs.\n"})
    ran = agent.cmr("report", "--file", str(draft), *flags)
    assert (ran.code, flags[1] in ran.stderr, draft.exists()) == (2, True, True)


@pytest.mark.parametrize("flags", [(), ("--task", "task")])
def test_an_appended_text_survives_writing_the_report_again(fakes, agent, draft, flags):
    fakes.install("codex", answer=FOUND)
    review = agent.prepare("--reviewer", "codex", *flags)
    agent.step("run", review)
    saved = agent.report([verdict(1)])["saved"]
    note = agent.step("report", "--file", str(draft), "--append", saved)["text"]
    again = agent.step("report", review)
    assert (again["saved"], Path(saved).read_text(), again["text"].count(note)) == (saved, again["text"], 1)
