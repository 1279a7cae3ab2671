from benchmark.report.drawing import frontier


def test_the_frontier_ends_at_the_best_point():
    assert frontier([(9, 70), (4, 80), (1, 60), (2, 55), (6, 80)]) == [(1, 60), (4, 80)]
