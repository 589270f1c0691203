"""A second guard, for tools that one mistyped option opens up, or that retry without end.

Their flags should leave them only tools that read. A run whose events show otherwise is halted, as is one that loops.
"""

from collections import Counter
from collections.abc import Collection, Iterable

from attrs import Factory, define

from cmr.tools.failures import Failure
from cmr.tools.jsonl import Json
from cmr.tools.transcript import Transcript

# Long, because some print nothing while the model thinks, and opencode nothing of a reply until that is complete.
SILENCE_SECONDS = 15 * 60
MOST_RETRIES = 8
MOST_IDENTICAL_CALLS = 20

_SHORTEST_ECHO = 16
_NAMES_LENGTH = 200


@define
class Watch:
    transcript: Transcript
    reading_tools: Collection[str]

    _retries: int = 0
    _last_call: int = 0
    _calls: Counter[int] = Factory(Counter)
    _deltas: list[str] = Factory(list)

    def has(self, tools: Iterable[str]) -> None:
        """Tools that the model is offered, or that did its bidding. A call that was refused shows nothing."""
        if extra := [name for name in tools if name not in self.reading_tools]:
            names = ", ".join(extra)[:_NAMES_LENGTH]
            self.transcript.halted = Failure(kind="forbidden-tool", subkind=names, reason="tool-error")

    def call(self, tool: str, arguments: Json) -> None:
        self._retries = 0
        self._deltas.clear()
        key = self._last_call = hash((tool, repr(arguments.raw)))
        self._calls[key] += 1
        self._limit(self._calls[key], MOST_IDENTICAL_CALLS)

    def end_turn(self) -> None:
        """For a tool that breaks a loop by itself, and calls that an ordinary end: no answer follows the last call."""
        if not self.transcript.answer.strip():
            self._limit(self._calls[self._last_call], 1)

    def retry(self) -> None:
        """A reply was cut short and is asked for again."""
        self._retries += 1
        self._limit(self._retries, MOST_RETRIES)

    def draft(self, delta: str) -> None:
        """A piece of text from a tool that does not mark its retries, so that their texts run together."""
        deltas = self._deltas
        if not delta:
            return
        # The opening heading again, in the middle of a line. Nothing is dropped on such a guess; it only gets its line.
        reopens = bool(deltas) and delta == deltas[0] and delta[0] == "#" and deltas[-1][-1] not in "\n#`'\""
        self.transcript.draft("\n" + delta if reopens else delta)
        deltas.append(delta)
        half, odd = divmod(len(deltas), 2)
        if odd or any(deltas[n] != deltas[half + n] for n in range(half)):
            return
        once = "".join(deltas[:half])
        if len(once) >= _SHORTEST_ECHO and any(map(str.isalnum, once)):  # a rule of dashes repeats itself too
            del deltas[half:]
            self.transcript.drop_draft()
            self.transcript.draft(once)
            self.retry()

    def _limit(self, count: int, most: int) -> None:
        if count > most:
            self.transcript.halted = Failure(kind="looping", reason="tool-error")
