"""Each limit, from both sides, with every process capped in memory and processor time (see `Site.cmr`)."""

import os
import subprocess

import pytest

from tests.faults.scenes import Report
from tests.faults.site import Site
from tests.support.reviewing import CLEAN, shell_reviewers, verdict, verdicts, write_settings

pytestmark = pytest.mark.faults

MB = 2**20
WHOLE = ("review", "--json", "--whole", "--no-verify")


@pytest.fixture
def site(stage):
    """With no change yet, and a reviewer that finds nothing."""
    site = Site(stage)
    site.checkout.commit()
    site.says_clean = f"echo own >> '{site.outside}/calls'; printf '%s' '{CLEAN}'"
    shell_reviewers(own=site.says_clean)
    return site


def assert_refused(site, limit, *args):
    before = site.users_files(), site.store.folders(), list(site.outside.glob("calls"))
    ran = site.cmr(*args)
    assert (ran.code, ran.stdout) == (2, ""), ran
    assert limit in ran.stderr.splitlines()[-1]
    assert (site.users_files(), site.store.folders(), list(site.outside.glob("calls"))) == before
    site.assert_cleans_up()


def lines(count, name="value"):
    return "".join(f"{name}{number} = 1\n" for number in range(count))


def sources(total):
    return {f"part{start}.py": lines(min(10_000, total - start), f"v{start}_") for start in range(0, total, 10_000)}


def test_200_000_changed_lines_are_reviewed(site):
    site.checkout.write(sources(200_000))
    result = site.cmr(*WHOLE).json
    assert (result["complete"], result["totalLines"]) == (True, 200_000)


@pytest.mark.parametrize("staged", [False, True])
def test_one_more_changed_line_is_refused(site, staged):
    site.checkout.write(sources(200_001))
    if staged:
        site.checkout.git("add", ".")
    assert_refused(site, "200,000", *WHOLE)


def small_change_beside(site, content, *widths):
    """A range of commits with `widths` multiplied together copies of one file, which git stores once, and one more."""

    def git(*args, stdin):
        options = {"cwd": site.checkout.root, "capture_output": True, "check": True}
        return subprocess.run(["git", *args], input=stdin.encode(), **options).stdout.decode().strip()

    def blob(text):
        return f"100644 blob {git('hash-object', '-w', '--stdin', stdin=text)}"

    entry = blob(content)
    for width in widths:
        entry = "040000 tree " + git("mktree", stdin="".join(f"{entry}\tn{number}\n" for number in range(width)))
    old, new = (git("mktree", stdin=f"{entry}\tbulk\n{blob(text)}\tapp.py\n") for text in ("a = 1\n", "a = 2\n"))
    base = site.checkout.git("commit-tree", "-m", "Old", old)
    return "--range", f"{base}..{site.checkout.git('commit-tree', '-m', 'New', '-p', base, new)}"


def test_a_room_of_500_001_files_is_refused(site):
    assert_refused(site, "500,000", *WHOLE, *small_change_beside(site, "x\n", 1000, 500))


def test_a_room_of_just_over_4_gb_is_refused(site):
    assert_refused(site, "4,096 MB", *WHOLE, *small_change_beside(site, "x" * MB, 64, 64))


def test_uncommitted_files_of_just_over_4_gb_are_refused_before_git_reads_them(site):
    for number in range(4097):
        with (site.checkout.root / f"{number}.dat").open("wb") as file:
            file.truncate(MB)
    ran = site.cmr(*WHOLE, seconds=5)
    assert (ran.code, site.store.folders()) == (2, []), ran
    assert "4 GB" in ran.stderr


def test_16_reviewers_answer_and_17_are_refused(site):
    site.checkout.write({"new.py": "a = 1\n"})
    shell_reviewers(**{f"own{number}": site.says_clean for number in range(17)})
    assert_refused(site, "limit of 16", *WHOLE)
    shell_reviewers(**{f"own{number}": site.says_clean for number in range(16)})
    assert site.cmr(*WHOLE).json["complete"]
    assert (site.outside / "calls").read_text().split() == ["own"] * 16


def padded(text, size):
    """With real entries, which cost more to read than a comment would."""
    text += "later:\n" + "- {a: 1, b: a short sentence}\n" * (size // 30 - 100)
    return text + "#" * (size - len(text))


def test_settings_of_1_mb_are_read_and_one_more_byte_is_refused(site):
    site.checkout.write({"new.py": "a = 1\n"})
    (site.outside / "own").write_text(site.says_clean)
    settings, path = f"version: 1\nreviewers: [own]\ncommands: {{own: [sh, '{site.outside}/own']}}\n", write_settings()
    path.write_text(padded(settings, MB + 1))
    assert_refused(site, "1 MB", *WHOLE)
    path.write_text(padded(settings, MB))
    assert site.cmr(*WHOLE, seconds=60).json["complete"]


def test_a_policy_of_over_1_mb_is_refused(site):
    site.checkout.write({".cmr.yaml": "#" * (MB + 1)})
    assert_refused(site, "1 MB", *WHOLE)


def test_verdicts_of_1_mb_are_read_and_one_more_byte_is_refused(stage):
    played = Report(Site(stage))
    site, path = played.site, played.command[-1]
    text = verdicts(verdict(1), verdict(2, "noted")).split("```")[1].removeprefix("yaml\n")
    path.write_text(padded(text, MB + 1))
    refused = site.cmr(*played.command)
    assert (refused.code, site.users_files()) == (2, played.before), refused
    assert "1 MB" in refused.stderr
    path.write_text(padded(text, MB))
    assert [each["tier"] for each in site.cmr(*played.command, seconds=60).json["findings"]] == ["must-fix", "noted"]


@pytest.mark.parametrize("flood", ["cat /dev/zero | tr '\\0' x", "cat /dev/zero >&2"], ids=["stdout", "stderr"])
def test_a_reviewer_that_prints_without_end_is_stopped_and_the_other_is_heard(site, flood):
    site.checkout.write({"new.py": "a = 1\n"})
    shell_reviewers(own=site.says_clean, flood=flood)
    ran = site.cmr(*WHOLE, seconds=60)
    assert ran.code == 3, ran
    assert "256 MB" in ran.json["report"]
    assert [call.finished for call in site.reviews()[0].calls] == [True, False]
    site.assert_cleans_up()


def test_a_file_over_1_mb_or_50_000_lines_is_listed_by_path_only(site):
    wide = ("x " * 511 + "x\n") * 1024
    site.checkout.write({"wide": wide, "wider": wide + "x", "long": lines(50_000), "longer": lines(50_001)})
    (site.checkout.root / "huge").touch()
    os.truncate(site.checkout.root / "huge", 8192 * MB)
    result = site.cmr(*WHOLE).json
    assert (result["files"], result["pathOnly"]) == (["long", "wide"], ["huge", "longer", "wider"])
