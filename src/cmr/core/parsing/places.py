"""Places in code as reviewers write them. A path comes out relative to the repository."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

from attrs import evolve, frozen

from cmr.core.parsing.lines import HEAD

# `target.email` and `handler.ts` have one shape, so a name with no folder and no line needs a known ending.
_ENDINGS = (
    "c cc cfg cjs conf cpp cs css dart ex exs go gradle h hpp html ini java js json jsx kt lock lua md mjs php proto "
    "py pyi rb rs rst scala scss sh sql svelte swift tf toml ts tsx txt vue xml yaml yml zig"
)
_FILE = re.compile(
    rf"(?:/[^/]*\.[A-Za-z]\w{{0,9}}|[^/]\.(?:{_ENDINGS.replace(' ', '|')})|(?:Make|Docker|Gem|Just|Rake)file)$"
)
_NAME = re.compile(r"(?:\.(?!(?:com|org|net|io)$)[A-Za-z][\w-]{0,15}|/[^/]*[^\W\d][^/]*)$")

_SPAN = r"(?P<line>\d{1,9}+)(?!\d)(?:[:C]\d{1,4}(?=-))?(?: ?[-–—~] ?L?(?P<end>\d{1,9}+))?"
_LINES = rf"(?:[:：] ?L?|#L|[`*]* ?[,，:：(（]? ?(?:(?:at|on|around) )?(?:[Ll]ines? ?|L|第 ?)){_SPAN}"
_AFTER = re.compile(_LINES)
_ALONE = re.compile(rf"(?<![A-Za-z0-9])(?:[Ll]ines? ?|L|第 ?(?=[\d\s~–-]{{1,20}}行)){_SPAN}(?: ?行)?")
_WHOLE = re.compile(rf"(?P<path>[^`:：#,;，；]+?){_LINES}")
_LABELLED = re.compile(rf"(?P<path>[\w.-]+):{_SPAN}(?= [—–-] )")
_TOKEN = re.compile(
    r"\[(?P<shown>[^\[\]\n]{1,300}+)\]\(<?(?P<target>(?:[^()<>\n]|\([^()\n]{0,80}+\)){1,500}+)>?\)"
    r"|`(?P<quoted>[^`\n]{1,500}+)`"
    r"|\w++://\S++"
    r"|(?P<bare>(?:[\w./@+$~\\-]|(?<=/)[\[(][\w.\[\]-]{1,80}+[\])](?=[/.]))++)"
)
_CHINESE_LEAD = re.compile(r"^[\u4e00-\u9fff]+(?=[A-Za-z][\w.-]*/)|^(?:在|见|位于|文件)(?=[A-Za-z])")
_ROOM = re.compile(r"^(?:(?:.*?/)?room/repo/|(?:/|~/|\.\./)(?:.*?/)??repo/|(?:\./)*repo/)")


@frozen
class Place:
    """`start` and `stop` bound the words that name it."""

    path: str | None = None
    line: int | None = None
    end_line: int | None = None
    start: int = 0
    stop: int = 0


def relative(path: str) -> str:
    path = _ROOM.sub("", path.strip().removeprefix("file://").replace("\\", "/"), count=1)
    return re.sub(r"^(?:\./)+", "", path)


def places(text: str) -> Iterator[Place]:
    """The files that running text names, in order."""
    for token in _TOKEN.finditer(text):
        if token["shown"]:
            target = "" if token["target"].startswith("http") else unquote(token["target"])
            linked, shown = _exact(target), _exact(token["shown"].strip("`"))
            place = linked if linked and (linked.line or not shown or not shown.line) else shown
        elif token["quoted"]:
            place = _exact(token["quoted"]) if _could_be_one_name(token["quoted"]) else None
        else:
            name = _CHINESE_LEAD.sub("", (token["bare"] or "")[:HEAD]).rstrip(".")
            after = _AFTER.match(text, token.end())
            place = Place(relative(name)) if _is_file(name, has_line=bool(after)) else None
        if place:
            after = None if place.line else _AFTER.match(text, token.end())
            place = _at(place.path, after) if after else place
            yield evolve(place, start=token.start(), stop=(after or token).end())


def main_place(text: str) -> Place | None:
    """The first place with a line, or else the first place."""
    found = list(places(text))
    return next((place for place in found if place.line), found[0] if found else None)


def stated_place(value: str) -> Place | None:
    """The place in a `Location` field. All of it is a location, so its path may have spaces and any name."""
    value = value.strip().split("\n")[0][:HEAD].strip("*\"' ").removeprefix("- ")
    first = next(places(value), None)
    whole = _WHOLE.match(value.lstrip("`"))
    if whole and not _ALONE.match(value) and not (first and first.start == 0):
        words = whole["path"].split()
        if len(words) == 1 or (words and "/" in words[0]) or not whole["path"].isascii():
            return _at(relative(whole["path"]), whole)
    if not (first and first.start == 0) and "/" in value.split(" ")[0] and _FILE.search(value):
        return Place(relative(value))
    if first and first.line:
        return first
    alone = _ALONE.search(value)
    return _at(first.path if first else None, alone) if alone else first


def leading_place(text: str) -> Place | None:
    """A place with a line that opens the text: `a.py:3`, `L3` or `A:3 — `."""
    first = next(places(text[:HEAD]), None)
    if first and first.start == 0 and first.line:
        return first
    found = _ALONE.match(text) or _LABELLED.match(text)
    return evolve(_at(found.groupdict().get("path"), found), stop=found.end()) if found else None


def _could_be_one_name(code: str) -> bool:
    """Tells `src/my file.py` from `bash scripts/run.sh`."""
    words = code.split()
    return len(words) == 1 or (bool(words) and ("/" in words[0] or not code.isascii()) and " -" not in code)


def _exact(text: str) -> Place | None:
    whole = _WHOLE.match(text.removeprefix("file://"))
    name = whole["path"] if whole else text
    if "://" in name or "=" in name or not _is_file(name, has_line=bool(whole)) or ("(" in name and "/" not in name):
        return None
    return _at(relative(name), whole) if whole else Place(relative(name))


def _is_file(name: str, *, has_line: bool) -> bool:
    return bool(_FILE.search(name) or (has_line and _NAME.search(name)))


def _at(path: str | None, span: re.Match[str]) -> Place:
    line, end = int(span["line"]), int(span["end"] or 0)
    return Place(path, line or None, end if end > line > 0 else None)
