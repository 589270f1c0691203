"""Long literals stored under a name that says they are secret, in any language or settings format.

A match is a name's last word, a separator and a value. What is left to decide is whether the name means a secret, and
whether the value is a literal rather than code, a template or another name.
"""

import re
from collections.abc import Iterator

from cmr.core.scan.span import Span, looks_random, pattern

# The literal that a name's last word starts with, the rest of that word, and the type of its value.
_NAMES = (
    ("pass", "(?:word|wd|phrase)?", "password"),
    ("pwd", "", "password"),
    ("secret", "", "secret"),
    ("token", "", "token"),
    ("key", "(?:_base)?", "api-key"),
    ("credential", "s?", "secret"),
    ("auth", "(?:orization)?", "token"),
    ("密码", "", "password"),
    ("口令", "", "password"),
    ("密钥", "", "secret"),
    ("令牌", "", "token"),
)
# Last words that mean a secret only in some names. Under other names, the value has to look like one.
_SURE = {
    "key": r"(?:api|secret|access|private|signing|encryption|auth|master|licen[cs]e|client|app|account|subscription)"
    r"[-_. ]?key(?:_base)?$",
    "pass": r"(?:^|[-_.]|db|smtp|mail|ftp|ssh|admin|user|root)pass$|pass\w",
    "auth": r"authorization$|^_auth$",
    "credential": r"credential$",
}
_NEVER = r"(?:pub|public|publishable|site|cache|primary|foreign|sort|partition|idempotency|gpg|host)[-_.]?key$|^oldpwd$"

_QUOTE = r"""\\*["'`]"""
_SEPARATOR = (
    r"(?:[-_]?v?\d{1,2})?"
    rf"(?:(?:{_QUOTE}\]?|\*\*|\[\d*\])?[ \t]*+"  # "name":  map["name"] =  **name**:  char name[] =
    r"(?:(?:\??:[ \t]*|(?<= ))[&a-z][\w.&'\[\]<>|? ]{0,40}?[ \t]*=(?=[ \t]*\w?[\"'`])"  # name: str =  var name string =
    r"|:=|=>|\?=|<-|=(?!=)|:(?!:)|：)(?:\*\*(?= ))?"
    r"""|["'],(?=[ \t]*["'])"""  # set("name", "value")
    r"""|["'][ \t]+value=|["']?\r?\n[ \t]+value:"""  # XML and Kubernetes: the name, then `value`
    r"""|>(?=[^\s<]{8,200}</)|[ \t](?=[ \t]*["']|[^\s=]{12}))"""  # <name>value</name>  #define NAME "value"  --name v
)
_WRAP = r"[ \t]*+(?:(?:[(\\]|[|>][-+]?)?\r?\n[ \t]*+)?"
_VALUE = (
    r"""(?P<prefix>[bru@]|br)?(?P<quote>\"\"\"|'''|\\*["'`]|“)(?P<quoted>(?:(?!(?P=quote))(?:[^\\\r\n”]|\\.)){8,}+)"""
    r"""|(?=[^\s"'`]{8})"""
)
_SCHEME = r"(?i:bearer|basic|token) +"
_BARE = r"""(?:(?![&;,][\w.-]{1,40}[=:]|\\+[nr"]|</)[!#-&(-_a-~\u00c0-\u024f\udc80-\udcff]|["'`](?=\w))++"""

_CONSTANT = r"_*[A-Z][A-Z0-9]*(?:_+[A-Z0-9]+)+"
_NOT_A_LITERAL = (
    r"\[(?:REDACTED:|已脱敏)|\$\{[\w{ ]|\$\(\w+[ )]|\{\{[ .\w]|\{%|<%|#\{\w|\{[a-z_][\w.\[\]'\"()]*(?:![rs])?\}|%\(\w+\)s"
    r"|^(?:\$[A-Za-z_][A-Z_a-z]*\d*|%\w+%|<[\w -]+>|%s.*|(?i:your[-_ ][a-z_ -]+)|[*.x_ -]+|.{0,12}(?:\.\.\.|…|\*\*\*))$"
    r"|^(?:[a-z][a-z0-9+.-]*://|arn:|sha\d+[-:]|process\.env\.|os\.environ|env[:(])|[\u3000-\u9fff].?[\u3000-\u9fff]"
)
_PATH = r"(?:~|\.{0,2}|[A-Z]:)(?:[/\\]+[\w.-]+)+/?|[\w./-]+\.(?:json|pem|key|txt|ya?ml|p12|env)"
_SENTENCE = r"^[A-Z][a-z]* .*|.*(?i:password|secret|[%{]\w|[.:?]$)|^\W"
_IDENTIFIER = r"[A-Za-z_]\w*"
_STEP = r"(?:\??\.|!\.|->|::)"
_EXPRESSION = (
    rf"[-&*!@$:(\[{{.]{{0,3}}{_IDENTIFIER}(?P<more>(?:{_STEP}[#$]?\w+)*+[!?]?(?:[(\[<{{].*|[,;=|+*%].*)?)[)\]}}!?:]*"
)
_USUAL_NUMBER = r"(?i)(?:base|b|sha|aes|[hre]s|u?int|[iuf]|utf|x|ed|md|pkcs|oauth|v)_?\d+"


def find_named(text: str) -> Iterator[Span]:
    # `İ` is the one character whose lower case is longer, which would shift every offset after it.
    lower = text.replace("İ", "i").lower()
    for literal, rest, kind in _NAMES:
        if literal in lower and pattern(literal + rest + r"""[-_v\d]{0,4}[ \t\\"'`*\[:=?<>：]""").search(lower):
            yield from _values(text, lower, literal, rest, kind)


def _values(text: str, lower: str, literal: str, rest: str, kind: str) -> Iterator[Span]:
    search = pattern(rf"(?P<word>{literal}{rest})(?P<gap>{_SEPARATOR}{_WRAP})(?:{_SCHEME})?(?:{_VALUE})").search
    position = read_to = 0
    while found := search(lower, position):
        position = found.end("gap")
        if found["quoted"]:
            start, end = found.span("quoted")
            if scheme := pattern(_SCHEME).match(text, start, end):
                start = scheme.end()
        elif found.end() >= read_to and (bare := pattern(_BARE).match(text, found.end())):
            start, read_to = bare.span()
            end = start + len(_trimmed(bare[0]))
        else:
            continue
        if _is_secret(found, literal, text, start, end):
            yield Span(start, end, kind)
            position = end


def _trimmed(bare: str) -> str:
    """Without the punctuation of the code or sentence around it."""
    closers = "".join(closer for opener, closer in ("()", "[]", "{}") if opener not in bare)
    return bare.rstrip(",;.:\\" + closers)


def _is_secret(found: re.Match[str], literal: str, text: str, start: int, end: int) -> bool:
    value = text[start:end]
    if not _is_long(value) or pattern(_NOT_A_LITERAL).search(value[:200]):
        return False
    before = text[max(0, found.start() - 60) : found.start()]
    head = before.rstrip(_NAME_CHARACTERS)
    name = before[len(head) :] + text[found.start() : found.end("word")]
    if not _fits_name(name, literal, value):
        return False
    gap = found["gap"].strip(" \t\"'\\")
    if not gap and not (name.startswith("--") or pattern(_DIRECTIVE).search(head)):
        return False
    if gap == "," and not (head.endswith(('("', "('")) and _has_digits(value)):
        return False
    if found["quoted"]:
        return _is_literal_string(value, name, found["prefix"])
    if gap.endswith("\n") and not pattern(r"[|>\\]").search(gap):
        return False
    return _is_literal_word(value, name, found["gap"], text[end : end + 2])


_NAME_CHARACTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-."
_DIRECTIVE = r"(?:#define|\bENV|\bsetenv|\blogin \S+|\bWITH|\bset -g?x) +$"


def _is_long(value: str) -> bool:
    """A password is often shorter than a key, so a few characters fewer will do when they are of all sorts."""
    return len(value) >= 12 or (len(value) >= 8 and all(pattern(s).search(value) for s in ("[a-z]", "[A-Z]", r"\d")))


def _fits_name(name: str, literal: str, value: str) -> bool:
    words = pattern("(?<=[a-z0-9])(?=[A-Z])").sub("_", name).lower()
    if pattern(_NEVER).search(words):
        return False
    if literal in _SURE and not pattern(_SURE[literal]).search(words):
        # `key` alone names every kind of identifier, and those are mostly hashes in hexadecimal.
        plain_hash = words == "key" and pattern("[0-9a-fA-F-]+").fullmatch(value)
        return (
            len(value) >= 20 and not plain_hash and bool(pattern(r"[\w+/=-]+").fullmatch(value)) and looks_random(value)
        )
    if looks_random(value):
        return True
    return not (pattern(_CONSTANT).fullmatch(value) or pattern(_PATH).fullmatch(value) or _repeats(name, value))


def _repeats(name: str, value: str) -> bool:
    """`ACCESS_TOKEN = "access_token"` and `HEADER_API_KEY = "X-Api-Key"` name a field."""
    letters = pattern(r"^x-|[-_.]")
    return letters.sub("", value.lower()) in letters.sub("", name.lower())


def _has_digits(value: str) -> bool:
    return looks_random(value) or len(pattern(r"\d").findall(pattern(_USUAL_NUMBER).sub("", value[:80]))) >= 2


def _is_literal_string(value: str, name: str, prefix: str | None) -> bool:
    if prefix and "r" in prefix and pattern(r"[\\\[(]").search(value):
        return False
    if " " in value:
        return bool(pattern("(?i)pass|pwd|secret").search(name)) and not pattern(_SENTENCE).match(value)
    return bool(pattern(r"[A-Za-z0-9].*[A-Za-z0-9]").search(value))


def _is_literal_word(value: str, name: str, gap: str, after: str) -> bool:
    """Without quotes, only its shape and its surroundings tell a value from a variable."""
    code = pattern(_EXPRESSION).fullmatch(value)
    in_environment = gap == "=" and name.isupper() and after[:1] not in (",", ")")
    if code is None:
        return not value.startswith(("(", "[", "{", "/(", "/[", "/^", "!!")) or looks_random(value)
    if code["more"] or not value[0].isalnum():
        if in_environment and not pattern(r"^\W|env|\w[(\[]").search(value):
            return True
        return any(len(part) >= 8 and looks_random(part) for part in pattern(r"[(\[.]").split(value[:200])[:3])
    if in_environment or _has_digits(value) or value.endswith(("!", "?")):
        return True
    in_settings = (":" in gap or not gap.strip()) and after.strip(" \r\n#")[:1] != "," and after[:1] in " \r\n<"
    if value.islower() or value.isupper():
        return in_settings or (len(value) >= 16 and value.isalnum() and name.lower()[-4:] not in value.lower())
    return in_settings and value[0].isupper() and "pass" in name.lower() and not value.endswith(("Str", "Field"))
