"""The masked text that findings and verdicts are checked against, and how a path as written maps to it."""

from collections.abc import Iterable, Mapping
from functools import cached_property

from attrs import field, frozen

from cmr.core.listing import Listing
from cmr.core.patch import FilePatch
from cmr.core.rows import rows

_PREFIXES = ("./", "a/", "b/", "repo/")


def candidate_paths(path: str) -> tuple[str, ...]:
    """The files that a path may mean, likeliest first. A repository may itself have a folder `a` or `repo`."""
    paths = [path]
    for prefix in _PREFIXES:
        paths.append(paths[-1].removeprefix(prefix))
    return tuple(dict.fromkeys([*paths, f"repo/{paths[-1]}"]))


@frozen
class Sources:
    """Files of the snapshot and of the base, by path. A changed file that is not given is known by its hunks."""

    new: Mapping[str, str]
    old: Mapping[str, str]
    patch: tuple[FilePatch, ...]
    _listings: dict[str, Listing] = field(init=False, factory=dict, eq=False, repr=False)

    @cached_property
    def changed(self) -> Mapping[str, FilePatch]:
        """By present path, and by former path where that is free."""
        return {file.old_path: file for file in self.patch} | {file.path: file for file in self.patch}

    @cached_property
    def hunks(self) -> Listing:
        """The code that the patch shows, of all its files and both versions."""
        return Listing("\n".join(row.text for file in self.patch for row in rows(file)))

    def resolve(self, path: str) -> list[str]:
        """The files that exist under a path as written, then the one changed file whose path ends so."""
        candidates = candidate_paths(path)
        known = [
            name if name in self.new else self.changed[name].path
            for name in candidates
            if name in self.new or name in self.changed
        ]
        endings = tuple(f"/{name}" for name in candidates)
        named = [file.path for file in self.patch if file.path.endswith(endings)]
        return list(dict.fromkeys(known + named if len(named) == 1 else known))

    def after(self, path: str) -> Listing | None:
        """None for a file that the change deletes."""
        if path in self.new:
            return self._listing(self.new[path])
        file = self.changed[path]
        if file.status == "deleted":
            return None
        return self._listing(_with_gaps((row.new, row.text) for row in rows(file) if row.sign != "-"))

    def before(self, path: str) -> Listing | None:
        """None unless the change deletes some of the file's lines."""
        file = self.changed.get(path)
        if not file or not file.deleted:
            return None
        if file.old_path in self.old:
            return self._listing(self.old[file.old_path])
        return self._listing(_with_gaps((row.old, row.text) for row in rows(file) if row.sign != "+"))

    def _listing(self, text: str) -> Listing:
        if text not in self._listings:
            self._listings[text] = Listing(text)
        return self._listings[text]


def _with_gaps(numbered: Iterable[tuple[int, str]]) -> str:
    lines = dict(numbered)
    return "".join(lines.get(number, "") + "\n" for number in range(1, max(lines, default=0) + 1))
