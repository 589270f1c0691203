"""Finding the versions of `.cmr.yaml` that bear on a review. A symlink by that name is never followed."""

from collections.abc import Iterable

from cmr.core import limits
from cmr.core.errors import UserError
from cmr.core.policy import FILE_NAME, Policy, Version, settle
from cmr.core.text import freeze as words
from cmr.shell.base import Span, find_commit
from cmr.shell.git import Repository
from cmr.shell.trees import find_blobs, read_blobs


def read_policy(repo: Repository) -> Policy:
    """For a review that has no change: the working copy rules, and HEAD's restrictions hold."""
    return settle(_working(repo), _committed(repo, [find_commit(repo, "HEAD")]))


def policy_for(repo: Repository, span: Span) -> Policy:
    """The base's tips count as well as the merge base, or a branch could escape by starting from an old commit."""
    bases = _committed(repo, [span.base_commit, *span.base_tips])
    if span.end is None:
        return settle(_working(repo), [*bases, *_committed(repo, [span.head])])
    return settle(bases[-1], bases[:-1], untrusted=[*_committed(repo, [span.end]), _working(repo)])


def _working(repo: Repository) -> Version:
    path = repo.root / FILE_NAME
    if path.is_symlink() or (path.exists() and not path.is_file()):
        raise UserError(words.POLICY_NOT_A_FILE(source=FILE_NAME))
    if not path.exists():
        return Version(FILE_NAME, b"")
    _check_size(FILE_NAME, path.stat().st_size)
    return Version(FILE_NAME, path.read_bytes())


def _committed(repo: Repository, commits: Iterable[str | None]) -> list[Version]:
    return [_version_at(repo, commit) for commit in dict.fromkeys(commits) if commit]


def _version_at(repo: Repository, commit: str) -> Version:
    source = f"{commit[:12]}:{FILE_NAME}"
    sizes = dict(find_blobs(repo, commit, [FILE_NAME]).values())
    _check_size(source, sum(sizes.values()))
    return Version(source, b"".join(content for _, content in read_blobs(repo, sizes)))


def _check_size(source: str, size: int) -> None:
    if size > limits.SETTINGS_BYTES:
        raise UserError(words.POLICY_TOO_LARGE(source=source, limit=limits.SETTINGS_BYTES // limits.MB))
