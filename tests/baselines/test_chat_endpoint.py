import threading

import pytest

from baselines.common.run import Run
from benchmark.core.errors import BenchmarkError
from benchmark.core.examples import Example
from tests.support.servers import chat_server, completion, last_sense

KEY = "key-made-up-for-this-test"


@pytest.fixture
def asking(tmp_path, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)

    def run(url, **options):
        given = {"model": "any", "base_url": url, "cache": str(tmp_path / "answers")}
        return Run("chat_endpoint", given | {"key_variable": "OPENAI_API_KEY"} | options, seed=0)

    return run


def test_a_failure_loses_no_answer_and_the_key_is_in_no_file(asking, train, tmp_path):
    answered, limit, keys = [], [30], set()

    def answer(question, headers):
        keys.add(headers["Authorization"])
        if len(answered) >= limit[0]:
            return 429, f"Too many requests for {KEY}"
        answered.append(question)
        return last_sense(question)

    with chat_server(answer) as url:
        with pytest.raises(BenchmarkError, match=r"429.*requests for \*\*\*") as failure:
            asking(url, retries=1).score(train.examples)
        limit[0] = 100
        rows = (run := asking(url)).score(train.examples)
    assert len(answered) == len(set(answered)) == len(train) and keys == {f"Bearer {KEY}"}
    assert [e.candidates[row.index(1)] for e, row in zip(train.examples, rows, strict=True)] == [
        max(example.candidates) for example in train.examples
    ]
    assert run.details().tokens == 10 * len(train) and "answers so far are kept" in str(
        failure.value
    )
    run.save(tmp_path / "model")
    assert not [file for file in tmp_path.rglob("*.*") if KEY in file.read_text()]


def test_another_host_gets_nothing_of_an_openai_account(asking, train, monkeypatch):
    for name in ("OPENAI_ORG_ID", "OPENAI_PROJECT_ID"):
        monkeypatch.setenv(name, KEY)
    sent = []
    with chat_server(lambda question, headers: sent.append(headers) or last_sense(question)) as url:
        asking(url, key_variable=None).score(train.examples[:1])
    assert sent and KEY not in str(sent[0])


@pytest.mark.parametrize(
    ("url", "gets_the_key"),
    [
        ("https://api.openai.com/v1", True),
        ("http://api.openai.com/v1", False),
        ("https://api.openai.com.example.invalid/v1", False),
        ("https://api.openai.com@example.invalid/v1", False),
    ],
)
def test_only_openais_host_gets_its_key_unasked(url, gets_the_key, asking):
    assert asking(url, key_variable=None).method.key_variable == "OPENAI_API_KEY" * gets_the_key


def test_requests_are_retried_and_run_side_by_side(asking, train):
    together, seen = threading.Barrier(4, timeout=60), set()

    def answer(question, _):
        if question not in seen:
            seen.add(question)
            return 503, "busy"
        together.wait()
        return last_sense(question)

    with chat_server(answer) as url:
        rows = asking(url, concurrency=4).score(train.examples[:8])
    assert [sum(row) for row in rows] == [1] * 8


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ("- net", [1, 0, 0]),
        ("It stands for **Neural Net**.", [0, 1, 0]),
        ("neural net, or nearest node", [0, 0, 0]),
        ("A network", [0, 0, 0]),
        (None, [0, 0, 0]),
        ("<think>Not nearest node,\nI think.</think>\nneural net", [0, 1, 0]),
        ("Not nearest node.</think>neural net", [0, 1, 0]),
        ("<think>Perhaps nearest node", [0, 0, 0]),
        ([{"type": "text", "text": "neural "}, {"type": "text", "text": "net"}], [0, 1, 0]),
        (
            [{"type": "thinking", "text": "nearest node"}, {"type": "text", "text": "net"}],
            [1, 0, 0],
        ),
    ],
)
def test_an_answer_that_is_no_candidate_is_counted(reply, expected, asking):
    example = Example("1", "An NN.", (3, 5), ("net", "neural net", "nearest node"))
    with chat_server(lambda *_: (200, reply)) as url:
        assert (run := asking(url)).score([example]) == [expected]
    assert run.details().invalid_answers == (1 not in expected)


def test_a_reply_that_was_cut_off_is_no_answer(asking):
    example = Example("1", "An NN.", (3, 5), ("net", "neural net"))
    with chat_server(lambda *_: (200, completion("It is not net but", "length"))) as url:
        for _ in ("asked", "cached"):
            assert (run := asking(url)).score([example]) == [[0, 0]]
            assert (run.details().unanswered, run.details().invalid_answers) == (1, 0)


@pytest.mark.parametrize(
    "reply", [{"error": {"message": "upstream is down"}}, completion("net", "upstream is down")]
)
def test_an_error_with_status_200_is_not_cached(reply, asking, train):
    replies = iter([(200, reply)])
    with chat_server(lambda question, _: next(replies, None) or last_sense(question)) as url:
        with pytest.raises(BenchmarkError, match="upstream is down"):
            asking(url).score(train.examples[:1])
        assert sum(asking(url).score(train.examples[:1])[0]) == 1


@pytest.mark.parametrize(
    ("request_fields", "sent"),
    [({"top_k": 5}, {"temperature": 0, "top_k": 5}), ({"temperature": None}, {})],
)
def test_further_fields_join_the_default_temperature(request_fields, sent, asking, train):
    with chat_server(requests=(requests := [])) as url:
        asking(url, request=request_fields).score(train.examples[:1])
    assert {k: v for k, v in requests[0].items() if k not in ("model", "messages")} == sent


def test_a_few_refused_questions_are_counted_and_many_fail_the_run(asking, train, capsys):
    def refusing(count):
        texts = [example.text for example in train.examples[:count]]
        return lambda q, _: (400, "too long") if any(t in q for t in texts) else last_sense(q)

    with chat_server(refusing(1)) as url:
        rows = (run := asking(url)).score(train.examples)
    assert [sum(row) for row in rows] == [0] + [1] * 47 and run.details().unanswered == 1
    assert "1 of 48 examples are unanswered" in capsys.readouterr().err
    with (
        chat_server(refusing(9)) as url,
        pytest.raises(BenchmarkError, match=r"unanswered.*too long"),
    ):
        asking(url).score(train.examples)
