from matplotlib.path import Path

from benchmark.report.drawing import panels
from benchmark.report.output import images
from benchmark.report.sections.cost import frontier


def test_the_frontier_ends_at_the_best_point():
    assert frontier([(9, 70), (4, 80), (1, 60), (2, 55), (6, 80)]) == [(1, 60), (4, 80)]


def test_a_figure_is_rendered_again_only_if_something_in_it_has_changed(tmp_path):
    def rendered(height=1.0, colour="red"):
        with panels(1, 1, (2, 2)) as (figure, (panel,)):
            panel.plot([0, 1], [0, height], color=colour)
        return images(figure, tmp_path / "line")

    (tmp_path / "line.png").write_bytes(rendered()["png"])
    (tmp_path / "line.pdf").write_bytes(b"kept")
    assert rendered()["pdf"] == b"kept"
    assert all(x["pdf"].startswith(b"%PDF") for x in (rendered(1.001), rendered(colour="blue")))


def test_a_figure_is_the_same_file_whatever_was_drawn_before_it(tmp_path, monkeypatch):
    def line():
        with panels(1, 1, (2, 2)) as (figure, (panel,)):
            panel.plot([0, 1], [0, 1], marker="s", label="squares")
            panel.legend()
        return images(figure, tmp_path / "line")

    # This is the value in a process that has not drawn a bar yet.
    monkeypatch.setattr(Path.unit_rectangle(), "_interpolation_steps", 1)
    first = line()
    with panels(1, 1, (2, 2)) as (_, (panel,)):
        panel.bar([0], [1])
    assert line() == first
