"""Nothing in the sandbox can reach a live model."""

import pytest

pytestmark = pytest.mark.real_tools


def test_loopback_is_the_only_interface(sandbox, tmp_path):
    ran = sandbox.run("python", "-c", "import socket; print(*dict(socket.if_nameindex()).values())", cwd=tmp_path)
    assert ran.stdout.split() == ["lo"], ran


def test_a_program_that_is_not_installed_is_a_failure(sandbox):
    with pytest.raises(pytest.fail.Exception, match="scripts/install-tools"):
        sandbox.link("no-such-reviewer")
