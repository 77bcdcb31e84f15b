"""Save the answers of a rehearsal, and give them again in replay mode.

An answer is filed under digests of what was asked. The request itself is not stored.
"""

import datetime
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

from rental_demo.base.exchange import Exchange
from rental_demo.base.language import tr
from rental_demo.base.mask import Mask
from rental_demo.base.wire import Json, about_account, digest
from rental_demo.gateway.question import Question, question, wording
from rental_demo.gateway.recording_files import VERSION, Answer, Line, Writer, read_lines
from rental_demo.gateway.recording_v1 import Version1
from rental_demo.settings import SetupError


def _lookup(service: str, query: Json, mask: Mask) -> Question:
    """A token count or a forecast: a question with no conversation in it."""
    return Question(service, asked := digest(mask.anywhere(query)), asked)


class Recorder:
    def __init__(self, folder: Path, lesson: str, mask: Mask) -> None:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=folder).close()
        except OSError as error:
            problem = tr(
                "Cannot record in {folder}: {reason}.", folder=folder, reason=error.strerror
            )
            raise SetupError(problem) from None
        self._writer, self._lesson, self._mask = Writer(folder, lesson), lesson, mask
        self._said: set[str] = set()
        self.failure = ""  # why the latest answers are not on disk yet

    def add_message(self, exchange: Exchange) -> None:
        asked = question(exchange.request, bool(exchange.session), self._mask, self._said)
        model, body = str(exchange.request.get("model")), exchange.response
        self._add(asked, exchange.status, body, model, exchange.source)
        self._said.add(wording(asked.outline, self._mask.pack(body.get("content"))))
        if self.failure:
            exchange.notes.append(self.failure)

    def add_lookup(self, service: str, query: Json, status: int, body: Json) -> None:
        self._add(_lookup(service, query, self._mask), status, body)

    def _add(
        self, asked: Question, status: int, body: Json, model: str = "", source: str = "live"
    ) -> None:
        if status not in (200, 400) or about_account(body):
            return  # it tells of the account or the network, and answers nothing
        about = {"version": VERSION, "lesson": self._lesson, "date": str(datetime.date.today())}
        answer = {"model": model, "source": source, "status": status, "body": self._mask.pack(body)}
        self._writer.keep(about | {"question": asked} | answer)
        self.save()

    def save(self) -> None:
        """A disk that fails must not cost a reply that has been paid for."""
        try:
            self._writer.save()
            self.failure = ""
        except OSError as error:
            told, self.failure = (
                self.failure,
                tr(
                    "The recording cannot be saved ({reason}). Its answers are kept in memory, and "
                    "will be saved with the next one, or when the lab stops.",
                    reason=error.strerror,
                ),
            )
            if not told:
                print(self.failure, file=sys.stderr)


class Player:
    def __init__(self, folder: Path, lesson: str, mask: Mask, usual_model: str) -> None:
        old, files = (sorted(folder.glob(f"[!.]*.{kind}")) for kind in ("json", "jsonl"))
        if not old and not files:
            raise SetupError(
                tr(
                    "Replay mode found no recording in {folder}. Set RENTAL_DEMO_RECORDING to the "
                    "folder that your instructor gave you, or use practice mode.",
                    folder=folder,
                )
            )
        self._mask, self._usual_model = mask, usual_model
        self._version_1 = Version1(sorted(old, key=lambda path: path.stem == lesson), mask)
        self._asked: Counter[Question] = Counter()
        self._exact: defaultdict[tuple[str, str], list[Line]] = defaultdict(list)
        self._alike: defaultdict[tuple[str, str], list[Line]] = defaultdict(list)
        newest_first = [line for path in reversed(files) for line in read_lines(path)]
        for line in sorted(newest_first, key=lambda line: line.lesson != lesson):
            self._exact[line.question.settings, line.question.exact].append(line)
            self._alike[line.question.settings, line.question.outline].append(line)
        self._models = {line.model for line in newest_first if line.model}
        self._said = {wording(a.question.outline, a.body.get("content")) for a in newest_first}

    def message(self, exchange: Exchange) -> Answer | None:
        request, from_agent_sdk = exchange.request, bool(exchange.session)
        asked = question(request, from_agent_sdk, self._mask, self._said)
        if answer := self._find(asked):
            return answer
        # Two conversations that open alike are answered in different words, and replay can give
        # only one of those. The other conversation goes on from there.
        if answer := self._next(asked, self._alike[asked.settings, asked.outline]):
            exchange.notes.append(tr("Recorded after other words for an earlier reply."))
            return self._unpacked(answer)
        if self._models and self._usual_model not in self._models:
            exchange.notes.append(
                tr(
                    "The recording is of {models}. Set RENTAL_DEMO_MODEL to match.",
                    models=", ".join(sorted(self._models)),
                )
            )
        return self._next(
            asked, self._version_1.messages(request, from_agent_sdk, self._usual_model)
        )

    def lookup(self, service: str, query: Json) -> Answer | None:
        asked = _lookup(service, query, self._mask)
        old = self._version_1.weather if service == "weather" else self._version_1.count
        return self._find(asked) or self._next(asked, old(query))

    def _find(self, asked: Question) -> Answer | None:
        answer = self._next(asked, self._exact[asked.settings, asked.exact])
        return self._unpacked(answer) if answer else None

    def _unpacked(self, answer: Answer) -> Answer:
        return answer.model_copy(update={"body": self._mask.unpack(answer.body)})

    def _next(self, asked: Question, answers: Sequence[Answer]) -> Answer | None:
        """A question that is asked again gets the next of its answers. Errors are a last resort."""
        if not (best := [answer for answer in answers if answer.status == 200] or answers):
            return None
        self._asked[asked] += 1
        return best[(self._asked[asked] - 1) % len(best)]
