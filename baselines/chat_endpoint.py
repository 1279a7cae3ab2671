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

from pydantic import Field

from baselines.common.progress import progress_bar
from benchmark.core.documents import Document
from benchmark.core.errors import BenchmarkError, first_line
from benchmark.core.examples import Example, Labelled, Scores
from benchmark.core.files import fingerprint
from benchmark.core.run_files import Details

PROMPT = (
    "Text: {text}\n\nWhat does {acronym} stand for in this text? Choose one of these:\n{senses}\n\n"
    "Answer with that line alone."
)


class _Answer(Document):
    FORMAT = "adbench-answer"

    text: str
    tokens: int


class ChatEndpoint:
    """The chosen sense scores 1. After an answer that is no candidate all score 0, and lots decide.

    `key_variable` names the environment variable with the key, which is never kept. `request` holds
    further fields of each request.
    """

    def __init__(
        self,
        model: str,
        base_url: str,
        key_variable: str = "OPENAI_API_KEY",
        prompt: str = PROMPT,
        request: dict[str, Any] | None = None,
        concurrency: Annotated[int, Field(ge=1)] = 8,
        retries: Annotated[int, Field(ge=0)] = 6,
        cache: str = "work/answers",
    ) -> None:
        self.base_url, self.key_variable, self.prompt = base_url, key_variable, prompt
        self.request = {"model": model, **({"temperature": 0} if request is None else request)}
        self.concurrency, self.retries, self.cache = concurrency, retries, Path(cache)
        self.tokens = self.invalid_answers = 0

    def fit(self, train: Labelled, validation: Labelled) -> None:
        """There is nothing to learn."""

    def score(self, examples: Sequence[Example]) -> list[Scores]:
        questions = list(map(self._question, examples))
        answers = self._ask_all(list(dict.fromkeys(questions)))
        rows = [_scores(e, answers[q].text) for e, q in zip(examples, questions, strict=True)]
        self.tokens += sum(answer.tokens for answer in answers.values())
        self.invalid_answers += sum(not any(row) for row in rows)
        return rows

    def details(self) -> Details:
        """Cached answers count too: this is what the run costs from scratch."""
        return Details(tokens=self.tokens, invalid_answers=self.invalid_answers)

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
        answers, pool = {}, ThreadPoolExecutor(self.concurrency)
        try:
            with progress_bar("asking", len(questions)) as bar:
                arriving = pool.map(lambda question: self._ask(client, question), questions)
                for question, answer in zip(questions, arriving, strict=True):
                    answers[question] = answer
                    bar.update()
        except openai.OpenAIError as error:
            cause = first_line(error).replace(key, "***") if key else first_line(error)
            hint = "" if key else f" {self.key_variable} is not set."
            raise BenchmarkError(
                f"{self.base_url} failed: {cause:.200}{hint}\nThe answers so far are kept in "
                f"{self.cache}, so running again goes on from there."
            ) from None
        finally:
            pool.shutdown(cancel_futures=True)
            client.close()
        return answers

    def _ask(self, client: Any, question: str) -> _Answer:
        file = self.cache / f"{fingerprint([], self.base_url, self.request, question)}.json"
        with suppress(BenchmarkError):
            return _Answer.read(file)
        messages = [{"role": "user", "content": question}]
        reply = client.chat.completions.create(messages=messages, **self.request)
        text = reply.choices[0].message.content if reply.choices else None
        answer = _Answer(text=text or "", tokens=reply.usage.total_tokens if reply.usage else 0)
        answer.write(file)
        return answer


def _scores(example: Example, answer: str) -> Scores:
    """The sense that the answer is, or else the one sense that it holds as whole words."""

    def words(text: str) -> str:
        return " {} ".format(" ".join(re.findall(r"\w+", text.casefold())))

    senses = example.candidates
    chosen = [sense for sense in senses if sense == answer.strip().removeprefix("- ")]
    if not chosen:
        held = {words(sense) for sense in senses if words(sense) in words(answer)}
        longest = [found for found in held if not any(found in other for other in held - {found})]
        chosen = [sense for sense in senses if [words(sense)] == longest]
    return [float(sense in chosen) for sense in senses]
