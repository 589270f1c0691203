"""Commands that run side by side in one repository get in no one's way."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tests.faults.scenes import ANSWERS, REPORTS, Review, without
from tests.faults.site import Site
from tests.support.reviewing import answer, shell_reviewers

pytestmark = pytest.mark.faults

EIGHT = range(8)

# It answers only once all eight reviewers and the `cmr clean` beside them have got this far.
REVIEWER = """
intent=$(cat material/intent.md)
pwd > "{outside}/room-$intent"
touch "repo/$intent"
until test "$(ls '{outside}' | grep -c room-)" = 8 -a -e '{outside}/cleaned'; do sleep 0.01; done
test "$(ls repo | grep review)" = "$intent" -a "$(cat material/intent.md)" = "$intent" || exit 9
printf '%s' '{answer}' | sed "s/TITLE/$intent/"
"""


def test_eight_reviews_each_have_their_own_room_record_and_report(stage):
    site = Site(stage)
    found = answer(("warning", "TITLE", "stats.py:13", "return xs[len(xs)]"))
    shell_reviewers(own=REVIEWER.format(outside=site.outside, answer=found))
    before = site.users_files()

    def review(number):
        return site.cmr("review", "--json", "--no-verify", "--task", "task", "--intent", f"review{number}")

    with ThreadPoolExecutor(len(EIGHT)) as pool:
        running = [pool.submit(review, number) for number in EIGHT]
        try:
            while len(list(site.outside.glob("room-*"))) < len(EIGHT) and not any(each.done() for each in running):
                cleaned = site.cmr("clean")
                assert cleaned.code == 0, cleaned
            assert site.cmr("clean", "--all", "--json").json["keptReviews"] == len(EIGHT)
        finally:
            for name in ("cleaned", *(f"room-review{number}" for number in EIGHT)):
                (site.outside / name).touch()
    results = [each.result().json for each in running]

    assert [[each["title"] for each in result["findings"]] for result in results] == [[f"review{n}"] for n in EIGHT]
    assert len({path.read_text() for path in site.outside.glob("room-*")}) == len(EIGHT)
    assert sorted(result["id"] for result in results) == [review.id for review in site.reviews()]
    assert [Path(result["saved"]).read_text() for result in results] == [result["report"] for result in results]
    assert without(site.users_files(), REPORTS) == before
    site.assert_cleans_up()


def test_eight_runs_of_one_review_pay_for_each_call_once(stage):
    played = Review(Site(stage))
    site = played.site
    review_id = site.cmr("prepare", *played.command[1:]).json["id"]
    with ThreadPoolExecutor(len(EIGHT)) as pool:
        results = list(pool.map(lambda _: site.cmr("run", review_id), EIGHT))
    assert [result.json["status"] for result in results] == ["done"] * len(EIGHT)
    assert sorted((site.outside / "calls").read_text().split()) == sorted(ANSWERS)
    played.check({})
