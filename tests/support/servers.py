"""Servers on loopback."""

import json
import re
import socket
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_GET(self):
        self.server.failures -= 1
        return self.send_error(503) if self.server.failures >= 0 else super().do_GET()


def serving(folder, failures=0):
    """Yields the URL of `folder`. The first `failures` requests fail."""
    return _running(partial(_Quiet, directory=folder), failures=failures)


@contextmanager
def _running(handler, **attributes):
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        vars(server).update(attributes)
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


@contextmanager
def closed_port():
    """Yields a port that is ours, and refuses connections."""
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        yield reserved.getsockname()[1]


def free_port():
    with closed_port() as port:
        return port


class _Chat(_Quiet):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        status, text = self.server.answer(request["messages"][0]["content"], self.headers)
        self.server.requests.append(request)
        reply = text if isinstance(text, dict) else completion(text)
        content = json.dumps(reply if status == 200 else {"error": {"message": text}}).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Retry-After-Ms", "1")
        self.end_headers()
        self.wfile.write(content)


def completion(text, finish_reason="stop"):
    choice = {"message": {"content": text}, "finish_reason": finish_reason}
    return {"choices": [choice], "usage": {"total_tokens": 10}}


def last_sense(question, headers=None):
    return 200, re.findall(r"^- (.+)", question, re.MULTILINE)[-1]


@contextmanager
def chat_server(answer=last_sense, requests=None):
    """Yields its base URL. `answer` makes a status, and a text or a whole reply, of a question."""
    with _running(_Chat, answer=answer, requests=[] if requests is None else requests) as url:
        yield f"{url}/v1"
