"""`cmr plan` from end to end."""

from pathlib import Path

import pytest

from tests.support.checkout import Checkout
from tests.support.proposals import CODEX, rechecked, settled, steady
from tests.support.reviewing import AFTER, answer, verdict, verdicts
from tests.support.secrets import github_token

pytestmark = pytest.mark.fake_tools

PLAN = "# Cache the mean\n\nLists are never empty, so no guard is needed.\nReports will feel much faster.\n"
REVISED = PLAN.replace("Lists are never empty, so no guard is needed.", "An empty list gives None.")
EMPTY = ("critical", "Callers do pass an empty list", "material/plan.md:3", "Lists are never empty")
VAGUE = ("warning", "The speed goal cannot be measured", "material/plan.md:4", "Reports will feel much faster.")


def plan(where, *flags, **options):
    return where.cmr("plan", "plan.md", *CODEX, "--json", *flags, **options)


@pytest.fixture
def planned(project):
    project.write({"plan.md": PLAN})
    return project


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_a_second_run_says_what_changed_and_which_objections_remain(planned, fakes, golden, lang):
    marks = {1: "fixed", 2: "not fixed"}
    fakes.install(
        "codex",
        answer=[answer(EMPTY, VAGUE), settled(marks)],
        verdicts=[verdicts(verdict(1), verdict(2, "worth-considering")), verdicts(rechecked=rechecked(marks))],
    )
    first = plan(planned, "--lang", lang)
    planned.write({"plan.md": REVISED})
    second = plan(planned, "--lang", lang)
    assert (first.code, first.json["mustAnswer"], first.json["findings"][0]["anchor"]) == (1, [1, 2], "ok")
    assert (second.code, second.json["remaining"], second.json["previous"]) == (1, [2], first.json["id"])
    assert "+An empty list gives None.\n" in second.json["revision"]
    assert planned.cmr("show", "--json").json["report"] == second.json["report"]
    for name, ran, call in zip(("first", "revised"), (first, second), fakes.calls("codex", "review"), strict=True):
        assert call.repo["stats.py"] == AFTER
        golden(f"plan/{name}-notice.{lang}.txt", steady(ran.stderr))
        golden(f"plan/{name}-prompt.{lang}.md", call.stdin)
        golden(f"plan/{name}-report.{lang}.md", steady(ran.json["report"]))


def test_an_agreed_objection_must_be_answered_and_a_single_one_only_if_it_survives_proof(planned, fakes):
    judged = verdicts(verdict(1, "noted"), verdict(2, "noted"))
    fakes.install("codex", answer=answer(EMPTY, VAGUE), verdicts=judged)
    fakes.install("pi", answer=answer(EMPTY), verdicts=judged)
    result = plan(planned, "--reviewer", "pi").json
    assert ([finding["bucket"] for finding in result["findings"]], result["mustAnswer"]) == (["agreed", "single"], [1])


def test_an_overruled_objection_is_not_carried_over_and_fresh_carries_none(planned, fakes):
    fakes.install("codex", answer=[answer(EMPTY, VAGUE), settled({2: "not fixed"}), answer()])
    first = plan(planned, "--no-verify").json
    planned.cmr("dismiss", first["id"], 1, "--reason", "No caller does.")
    shown = planned.cmr("show", "--json").json
    assert (first["mustAnswer"], shown["mustAnswer"]) == ([1, 2], [2])
    assert EMPTY[1] not in shown["report"].partition("## Objections to answer")[2].partition("\n## ")[0]
    second, fresh = plan(planned, "--no-verify").json, plan(planned, "--fresh").json
    assert ([each["number"] for each in second["rechecked"]], second["revision"]) == ([2], "")
    assert (fresh["previous"], fresh["rechecked"], fresh["complete"]) == (None, [], True)


def test_a_failed_run_is_never_clean_and_loses_no_objection(planned, fakes):
    fakes.install("codex", answer=[answer(EMPTY), "I could not open the material.", settled({1: "fixed"})])
    first, failed, last = (plan(planned, "--no-verify") for _ in range(3))
    assert (failed.code, failed.json["complete"]) == (3, False)
    assert (last.code, last.json["previous"]) == (0, first.json["id"])


def test_outside_git_the_room_holds_only_the_file_and_the_record_goes_to_the_state_folder(tmp_path, home, fakes):
    fakes.install("codex")
    folder = Checkout(tmp_path)
    folder.write({"plan.md": PLAN, "neighbour.md": "Private.\n"})
    ran = plan(folder)
    (call,) = fakes.calls("codex")
    assert (ran.code, call.material, call.repo) == (0, {"plan.md": PLAN}, {})
    assert list(home.rglob(f"cmr/reviews/{ran.json['id']}/review.json"))
    assert {path.name for path in tmp_path.iterdir()} == {"plan.md", "neighbour.md"}


@pytest.mark.parametrize("state", ["no commit", "no change", "no default branch", "huge change"])
def test_the_repository_is_given_in_any_state(checkout, fakes, state):
    fakes.install("codex")
    checkout.write({"plan.md": PLAN, ".env": "A=1\n"})
    if state != "no commit":
        checkout.commit()
    if state == "no default branch":
        checkout.git("branch", "-m", "trunk")
    huge = {f"data{number}.txt": "x\n" * 45_000 for number in range(5)} if state == "huge change" else {}
    checkout.write(huge)
    ran = plan(checkout)
    assert (ran.code, set(fakes.calls("codex")[0].repo)) == (0, {"plan.md", *huge})


def test_a_plan_is_masked_and_reads_the_same_however_it_was_saved(planned, fakes):
    fakes.install("codex")
    planned.write({"plan.md": "\ufeff" + f"{PLAN}Use {github_token()}".replace("\n", "\r\n")})
    ran = plan(planned, "--dry-run")
    sent = Path(ran.json["room"], "material/plan.md").read_bytes().decode()
    assert (sent.startswith(PLAN), github_token() in sent, fakes.calls("codex")) == (True, False, [])
    assert "1 secret in it" in ran.stderr


@pytest.mark.parametrize(
    ("files", "name", "code", "said"),
    [
        ({}, "nowhere.md", 2, "There is no file nowhere.md"),
        ({"a.md": " \n"}, "a.md", 2, "is empty"),
        ({"a.md": "a\0b"}, "a.md", 2, "binary"),
        ({".env": "A=1\n"}, ".env", 2, "secrets"),
        ({".cmr.yaml": "exclude: [plan.md]\n"}, "plan.md", 2, "excluded by .cmr.yaml"),
        ({".cmr.yaml": "egress: off\n"}, "plan.md", 4, "--allow-egress"),
        ({}, "plan.md", 4, "--yes"),
    ],
)
def test_a_stop_sends_nothing_and_says_what_to_do(planned, fakes, files, name, code, said):
    fakes.install("codex")
    planned.write(files)
    ran = planned.cmr("plan", name)
    assert (ran.code, said in ran.stderr, fakes.calls("codex")) == (code, True, [])


@pytest.mark.parametrize(
    ("policy", "code"), [("egress: off", 4), ("allow_families: [google]", 4), ("exclude: [/plan.md]", 2)]
)
def test_the_policy_of_the_plans_checkout_holds_from_outside_it_too(planned, fakes, policy, code):
    fakes.install("codex")
    planned.write({".cmr.yaml": policy})
    ran = planned.cmr("plan", "project/plan.md", *CODEX, cwd="..")
    assert (ran.code, fakes.calls("codex")) == (code, [])


def test_a_retry_of_a_failed_run_has_its_objections_to_answer(planned, fakes):
    fakes.install("codex", answer=["I could not open the material.", answer(EMPTY)])
    failed = plan(planned, "--no-verify").json
    planned.cmr("retry", failed["id"], "--reviewer", "codex")
    assert (failed["mustAnswer"], planned.cmr("show", "--json").json["mustAnswer"]) == ([], [1])
