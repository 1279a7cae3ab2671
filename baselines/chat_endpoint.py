"""Ask a language model behind an OpenAI-compatible endpoint to pick a sense. Nothing is trained.

It needs the `api` extra. Every answer is cached on disk as it arrives, so a run that fails goes on
where it stopped, and no question is paid for twice.
"""

import os
import re
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import urlsplit

from pydantic import Field

from baselines.common.watching import progress_bar
from benchmark.core.documents import Document
from benchmark.core.errors import BenchmarkError, first_line, warn_once
from benchmark.core.examples import Example, Labelled, Scores
from benchmark.core.files import fingerprint
from benchmark.core.run_files import Details

PROMPT = (
    "Text: {text}\n\nWhat does {acronym} stand for in this text? Choose one of these:\n{senses}\n\n"
    "Answer with that line alone."
)
ALWAYS_ALLOWED = 2
"""The number of unanswered questions that is tolerated however few are asked."""
_ABOUT_ONE_QUESTION = (400, 413, 422)
_FINISHED = (None, "", "stop", "eos", "eos_token", "end_turn", "stop_sequence")
_UNFINISHED = {
    "length": "the reply was cut off. Raise max_completion_tokens under `request`, or max_tokens "
    "on a server that knows only that.",
    "content_filter": "the endpoint filtered the reply.",
}


class _Answer(Document):
    FORMAT = "adbench-answer"

    text: str
    tokens: int
    fault: str = ""
    """Why there is no answer: the reply was cut off, or the endpoint refused the question."""


class ChatEndpoint:
    """Asks a chat model to pick a sense, which scores 1. If it names none, lots decide.

    `key_variable` names the environment variable with the key, which is never kept. Without it,
    OpenAI's own host gets OPENAI_API_KEY, and any other gets no key. `request` holds further fields
    of each request. The run fails if more than `most_unanswered` of the questions, and more than
    two, are refused or cut off.
    """

    def __init__(
        self,
        model: str,
        base_url: str,
        key_variable: str | None = None,
        prompt: str = PROMPT,
        request: dict[str, Any] | None = None,
        concurrency: Annotated[int, Field(ge=1)] = 8,
        retries: Annotated[int, Field(ge=0)] = 6,
        cache: str = "work/answers",
        most_unanswered: Annotated[float, Field(ge=0, le=1)] = 0.05,
    ) -> None:
        self.base_url, self.prompt = base_url, prompt
        self.key_variable = key_variable or "OPENAI_API_KEY" * _is_openai(base_url)
        fields = {"model": model, "temperature": 0, **(request or {})}
        self.request = {name: value for name, value in fields.items() if value is not None}
        self.concurrency, self.retries, self.cache = concurrency, retries, Path(cache)
        self.most_unanswered = most_unanswered
        self.tokens = self.invalid_answers = self.unanswered = 0

    def fit(self, train: Labelled, validation: Labelled) -> None:
        """There is nothing to learn."""

    def score(self, examples: Sequence[Example]) -> list[Scores]:
        questions = list(map(self._question, examples))
        answers = self._ask_all(list(dict.fromkeys(questions)))
        texts = [_without_reasoning(answers[question].text) for question in questions]
        rows = list(map(_scores, examples, texts))
        if faults := [answers[question].fault for question in questions if answers[question].fault]:
            warn_once(f"{len(faults):,} of {len(rows):,} examples are unanswered: {faults[0]}")
        self.tokens += sum(answer.tokens for answer in answers.values())
        self.unanswered += len(faults)
        self.invalid_answers += sum(not any(row) for row in rows) - len(faults)
        return rows

    def details(self) -> Details:
        """What the run costs from scratch: cached answers count too."""
        return Details(
            tokens=self.tokens, invalid_answers=self.invalid_answers, unanswered=self.unanswered
        )

    def _question(self, example: Example) -> str:
        senses = "\n".join(f"- {sense}" for sense in sorted(example.candidates))
        parts = {"text": example.text, "acronym": example.acronym, "senses": senses}
        return re.sub(r"\{(text|acronym|senses)\}", lambda found: parts[found[1]], self.prompt)

    def _ask_all(self, questions: Sequence[str]) -> dict[str, _Answer]:
        try:
            import openai
        except ImportError:
            raise BenchmarkError("it needs the `api` extra: pip install openai") from None
        key = os.environ.get(self.key_variable)
        client = openai.OpenAI(
            base_url=self.base_url, api_key=key or "none", max_retries=self.retries
        )
        if not _is_openai(self.base_url):  # The client takes these from the environment.
            client.organization = client.project = None
        answers, faults, pool = {}, [], ThreadPoolExecutor(self.concurrency)
        allowed = max(self.most_unanswered * len(questions), ALWAYS_ALLOWED)
        try:
            with progress_bar("asking", len(questions)) as bar:
                arriving = pool.map(lambda question: self._ask(client, question), questions)
                for question, answer in zip(questions, arriving, strict=True):
                    answers[question] = answer
                    faults += [answer.fault] if answer.fault else []
                    if len(faults) > allowed:
                        cause = (
                            f"{len(faults)} of the first {len(answers)} questions are unanswered"
                        )
                        raise BenchmarkError(f"{cause}: {faults[0]}")
                    bar.update()
        except (openai.OpenAIError, BenchmarkError) as error:
            hint = "" if key else f" {self.key_variable or 'The option key_variable'} is not set."
            raise BenchmarkError(
                f"{self.base_url} failed: {self._without_key(first_line(error))}{hint}\nThe "
                f"answers so far are kept in {self.cache}, so running again goes on from there."
            ) from None
        finally:
            pool.shutdown(cancel_futures=True)
            client.close()
        return answers

    def _ask(self, client: Any, question: str) -> _Answer:
        """Get the answer from the cache or the endpoint. An error is never cached."""
        import openai

        file = self.cache / f"{fingerprint([], self.base_url, self.request, question)}.json"
        with suppress(BenchmarkError):
            cached = _Answer.read(file)
            if cached.text or cached.tokens or cached.fault:  # Otherwise it is no answer.
                return cached
        messages = [{"role": "user", "content": question}]
        try:
            reply = client.chat.completions.create(
                model=self.request["model"], messages=messages, extra_body=self.request
            )
        except openai.APIStatusError as error:
            if error.status_code not in _ABOUT_ONE_QUESTION:
                raise
            return _Answer(text="", tokens=0, fault=self._without_key(first_line(error)))
        choice = reply.choices[0] if getattr(reply, "choices", None) else None
        if not choice or getattr(reply, "error", None):
            raise BenchmarkError(f"it sent no answer, but {getattr(reply, 'error', reply)}")
        if choice.finish_reason not in (*_FINISHED, *_UNFINISHED):
            raise BenchmarkError(f"its reply ended with {choice.finish_reason!r}.")
        fault = _UNFINISHED.get(choice.finish_reason, "")
        text = "" if fault else _text_of(choice.message.content)
        answer = _Answer(
            text=text, tokens=reply.usage.total_tokens if reply.usage else 0, fault=fault
        )
        answer.write(file)
        return answer

    def _without_key(self, text: str) -> str:
        key = os.environ.get(self.key_variable)
        return f"{text.replace(key, '***') if key else text:.250}"


def _is_openai(url: str) -> bool:
    place = urlsplit(url)
    return place.scheme == "https" and f".{place.hostname}".endswith(".api.openai.com")


def _text_of(content: str | list[Any] | None) -> str:
    """A reply's text. Of a list of parts, those of other types, such as reasoning, are left out."""
    if not isinstance(content, list):
        return content or ""
    parts = ({"text": part} if isinstance(part, str) else part for part in content)
    return "".join(x.get("text", "") for x in parts if x.get("type", "text").endswith("text"))


def _without_reasoning(reply: str) -> str:
    """The reply without what stands in `<think>` tags.

    Some servers leave out the opening tag, and unfinished reasoning lacks the closing one.
    """
    return reply.rpartition("</think>")[2].partition("<think>")[0]


def _scores(example: Example, answer: str) -> Scores:
    """Score 1 for the sense that the answer is, or else for the only one that it mentions."""

    def words(text: str) -> str:
        return " {} ".format(" ".join(re.findall(r"\w+", text.casefold())))

    senses = example.candidates
    chosen = [sense for sense in senses if sense == answer.strip().removeprefix("- ")]
    if not chosen:
        held = {words(sense) for sense in senses if words(sense) in words(answer)}
        longest = [found for found in held if not any(found in other for other in held - {found})]
        chosen = [sense for sense in senses if [words(sense)] == longest]
    return [float(sense in chosen) for sense in senses]
