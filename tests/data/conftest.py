import pytest


@pytest.fixture
def saved(tmp_path):
    def save(content, name="input.txt"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return save
