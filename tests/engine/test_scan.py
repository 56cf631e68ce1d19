import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from recommender.engine.index.scan import Scan, best


@settings(derandomize=True, deadline=None)
@given(st.integers(0, 3000), st.integers(1, 200), st.floats(0, 1), st.integers(1, 5000), st.integers(0, 99))
def test_best_agrees_with_a_stable_sort(size, count, share_barred, distinct_scores, seed):
    rng = np.random.default_rng(seed)
    scores = rng.integers(distinct_scores, size=size).astype(np.float32)
    scores[rng.random(size) < share_barred] = -np.inf
    expected = [place for place in np.argsort(-scores, kind="stable") if scores[place] > -np.inf][:count]
    assert best(scores, count).tolist() == expected


def test_a_rough_scan_keeps_the_true_best_rows_near_the_top_and_redoes_them_exactly():
    rng = np.random.default_rng(0)
    matrix = (rng.normal(size=(5000, 64)) * rng.uniform(0.1, 5, 64) + 3).astype(np.float32)
    vector, offsets = rng.normal(size=64).astype(np.float32), rng.normal(size=5000).astype(np.float32)
    scan, exact = Scan(matrix), matrix @ vector + offsets
    rows = best(scan.roughly(vector, offsets), 46)
    assert set(best(exact, 24)) <= set(rows)
    assert np.allclose(scan.exactly(rows, vector, offsets), exact[rows], atol=1e-3)
