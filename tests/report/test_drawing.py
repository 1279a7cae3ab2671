from benchmark.report.drawing import frontier, panels
from benchmark.report.images import images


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
