import pytest

pytest.register_assert_rewrite("tests.faults.points", "tests.faults.scenes", "tests.faults.site")


@pytest.fixture(scope="session")
def stage(tmp_path_factory):
    """One folder for every site, since what cmr writes holds paths, and is compared with a rehearsal's."""
    return tmp_path_factory.mktemp("stage")
