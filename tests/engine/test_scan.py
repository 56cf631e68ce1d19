import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from recommender.engine.scan import EXACT_UP_TO, Scan, best


@settings(derandomize=True, deadline=None)
@given(st.integers(0, 3000), st.integers(1, 200), st.floats(0, 1), st.integers(0, 99))
def test_best_agrees_with_a_full_sort(size, count, share_barred, seed):
    rng = np.random.default_rng(seed)
    scores = rng.permutation(size).astype(np.float32)
    scores[rng.random(size) < share_barred] = -np.inf
    expected = [place for place in np.argsort(-scores) if scores[place] > -np.inf][:count]
    assert best(scores, count).tolist() == expected


def test_a_large_scan_keeps_the_true_best_rows_near_the_top():
    rng = np.random.default_rng(0)
    matrix = (rng.normal(size=(EXACT_UP_TO + 1, 64)) * rng.uniform(0.1, 5, 64) + 3).astype(np.float32)
    scan, vector = Scan(matrix), rng.normal(size=64).astype(np.float32)
    assert not scan.is_exact
    assert set(best(matrix @ vector, 24)) <= set(best(scan.roughly(vector), 46))
