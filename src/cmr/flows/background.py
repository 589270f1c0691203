"""What goes with a patch: what was asked for, the plan, the project's conventions, and the lenses.

Never the author's own assessment, other reviews, the chat, commit messages or test results.
"""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from pathlib import Path

from attrs import evolve, field, frozen

from cmr.core import phrases
from cmr.core.change import Change, Scope
from cmr.core.lenses import convention_files
from cmr.core.markdown import code
from cmr.core.patch import parse_patch
from cmr.core.plans import plan_for_branch, settled_decisions, without_settled
from cmr.core.text import COMMA, Text
from cmr.core.text import notice as words
from cmr.flows.pipeline import masked
from cmr.shell.git import Repository
from cmr.shell.snapshots import read_files
from cmr.shell.task import task_material
from cmr.shell.texts import read_text

_OWN_LENS = re.compile(r"\.cmr/lenses/\w[\w .-]*\.md")  # the name goes into prompts, so it has no `@` or `$`
_INTENT_FILES = ("prd.md", "intent.md", "plan.md", "tickets/")


@frozen(kw_only=True)
class Background:
    """`files` go to every reviewer and `settled` to verifiers only; both are masked.

    `plan_path` is the plan's place in the snapshot, if it has one.
    """

    files: Mapping[str, str] = field(factory=dict)
    settled: str = ""
    plan_path: str | None = None

    @property
    def states_intent(self) -> bool:
        return any(name.startswith(_INTENT_FILES) for name in self.files)

    def updated_by(self, newer: "Background") -> "Background":
        planned = newer if "plan.md" in newer.files else self
        return evolve(planned, files={**self.files, **newer.files})

    @property
    def hidden(self) -> tuple[str, ...]:
        return (self.plan_path,) if self.plan_path and self.settled else ()


def stated_background(*, task: Path | None, intent: str | None, questions: str | None) -> dict[str, str]:
    files = task_material(task) if task else {}
    given = {"intent.md": intent, "questions.md": questions}
    return masked(files | {name: text.strip() + "\n" for name, text in given.items() if text and text.strip()})


def with_plan(
    files: Mapping[str, str],
    plan: Path | None,
    repo: Repository,
    branch: str | None,
    change: Change,
    tree: Collection[str],
) -> Background:
    """The plan that was named, or else the one that matches the branch."""
    if plan:
        text, place = masked({"": read_text(plan)})[""], plan.resolve()
        path = place.relative_to(repo.root).as_posix() if place.is_relative_to(repo.root) else None
    elif path := plan_for_branch(branch, tree):
        text = read_files(repo, change.snapshot, [path], change.exclusions).get(path, "")
    else:
        return Background(files=files)
    settled = "".join(f"- {decision}\n" for decision in settled_decisions(text))
    return Background(files={**files, "plan.md": without_settled(text)}, settled=settled, plan_path=path)


def without_settled_lines(patch: str, background: Background) -> str:
    """A change that brings its own plan must not show reviewers what the plan's copy hides from them."""
    if not background.hidden:
        return patch
    visible = set(background.files["plan.md"].split("\n"))
    lines = patch.split("\n")
    for file in parse_patch(patch):
        for hunk in file.hunks if file.path in background.hidden else ():
            lines[hunk.first_line - 1] = "@@".join(lines[hunk.first_line - 1].split("@@")[:2]) + "@@"
            for index, line in enumerate(hunk.lines, hunk.first_line):
                if line[:1] in "+- " and line[1:] not in visible:
                    lines[index] = line[:1]
    return "\n".join(lines)


def pointers(change: Change, tree: Collection[str]) -> dict[str, str]:
    lists = {
        "The project's conventions": [
            f"repo/{path}" for path in convention_files(tree, [f.path for f in change.files])
        ],
        "Changed, but binary or too large to show": change.path_only,
    }
    text = "\n".join(
        f"## {title}\n\n" + "".join(f"- {code(path)}\n" for path in paths) for title, paths in lists.items() if paths
    )
    return masked({"pointers.md": text}) if text else {}


def own_lenses(repo: Repository, scope: Scope, change: Change, tree: Collection[str]) -> dict[str, str]:
    """By name. For a branch or a range they come from the base, so that a change cannot set its own questions."""
    source = change.base_commit if scope.branch or scope.range else change.snapshot
    if source is None:
        return {}
    changed = {file.path for file in change.files}
    paths = [path for path in {*tree, *changed} if _OWN_LENS.fullmatch(path)]
    texts = read_files(repo, source, paths, change.exclusions) if paths else {}
    return {Path(path).stem: text for path, text in sorted(texts.items())}


def describe_background(background: Background) -> Iterator[Text]:
    names: Sequence[str] = [
        name for name in background.files if name.startswith(("prd.md", "tickets/", "decision-log"))
    ]
    parts = [
        names and words.TASK_FILES(files=phrases.paths(name.replace("tickets/", "issues/", 1) for name in names)),
        "intent.md" in background.files and words.STATED_INTENT,
        "plan.md" in background.files
        and (words.PLAN_AT(path=code(background.plan_path)) if background.plan_path else words.PLAN),
        "questions.md" in background.files and words.QUESTIONS,
    ]
    if any(parts):
        yield words.WITH(material=COMMA.join(filter(None, parts)))
    if not background.states_intent:
        yield words.NO_INTENT
