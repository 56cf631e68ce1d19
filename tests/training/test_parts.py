import keras
import numpy as np
import pytest
from scipy.sparse import csr_array

from recommender.engine.content.regression import Likeness
from recommender.engine.films import Ratings
from tests import planted
from training.corpus import by_row
from training.fitting import Network, fit
from training.ridge import Ridge
from training.sessions import practice
from training.sessions.blend import Quiz, fit_blend
from training.sessions.crowd import Crowd
from training.sessions.likes import Verdicts, taste_factors
from training.sessions.practice import Sessions, Tags


@pytest.fixture(scope="module")
def verdicts():
    return Verdicts.of(by_row(planted.ratings(), planted.films()), len(planted.films()))


def a_batch(verdicts, seed=0):
    tags = Tags.of([planted.films()[row] for row in verdicts.rows], verdicts.popularity)
    return Sessions(verdicts, tags, taste_factors(verdicts, 8, 0), seed).batch()


def test_a_thumb_down_is_a_dislike_and_three_stars_are_not():
    stars = np.array([5, 5, np.nan, np.nan, 3, 1], np.float32)
    found = Verdicts.of(Ratings(np.zeros(6, int), np.arange(6), stars, np.arange(6) < 3), 6)
    assert found.rows[found.dislikes.indices].tolist() == [3, 5]


def test_the_crowd_expects_more_of_what_was_liked(verdicts):
    liked = csr_array((verdicts.rows == 0)[None].astype(np.float32))
    expected = Crowd(verdicts, 0).expect(liked, np.arange(len(verdicts.rows)))[0]
    assert {planted.genre_of(row + 1) for row in verdicts.rows[np.argsort(-expected)[:10]]} == {"Western"}


def test_practice_has_every_kind_of_click_and_never_asks_for_a_clicked_film(verdicts):
    picks, marks, _, wanted, _ = a_batch(verdicts)
    assert {tuple(kind) for kind in marks.reshape(-1, 3)} == {(0, 0, 0), (1, 0, 0), (0, 1, 0), (1, 0, 1), (0, 1, 1)}
    rows, slots = np.nonzero(marks.any(axis=2) & (marks[..., 2] == 0))
    assert (wanted[rows, picks[rows, slots]] == -1).all()


def test_a_large_catalogue_is_sampled_for_the_softmax(verdicts, monkeypatch):
    monkeypatch.setattr(practice, "ALWAYS_RANKED", 20)
    monkeypatch.setattr(practice, "SAMPLED", 10)
    first, second = (a_batch(verdicts, seed)[2] for seed in (0, 1))
    assert len(set(first)) == 30
    assert set(range(20)) <= set(first) != set(second)


def test_the_blend_weighs_a_telling_part_and_drops_noise(verdicts):
    quiz = Quiz.of(verdicts, 0)
    noise = np.random.default_rng(0).normal(size=quiz.wanted.shape).astype(np.float32)
    genres = np.eye(6, dtype=np.float32)[verdicts.rows // planted.EACH]
    blend = fit_blend(quiz, 0 * noise, {"noise": noise, "genres": quiz.likeness(genres)})
    assert blend["noise"] == 0
    assert blend["genres"] > 1


def test_a_held_out_guess_is_what_a_regression_without_that_film_predicts():
    rng = np.random.default_rng(0)
    features = {"cast": csr_array(rng.random((40, 9)) < 0.2, dtype=np.float32), "era": rng.random((40, 3), np.float32)}
    likeness, values = Likeness({"cast": 1, "era": 1}, {"era": 1}), rng.normal(size=(40, 1))
    _, guesses = Ridge(features, np.arange(40), 1.0, likeness).fit(values)
    without, _ = Ridge(features, np.arange(1, 40), 1.0, likeness).fit(values[1:])
    assert guesses[0] == pytest.approx(without.predict(features, likeness)[0], abs=0.02)


class Climber(Network):
    def __init__(self):
        super().__init__()
        self.height = self.add_weight((), "zeros")

    def call(self, batch):
        return -self.height * keras.ops.sum(batch)


def climbed(steps):
    """The curve and the final height of a network that rises by each step, and is best at a height of three."""
    network = Climber()
    network.compile(keras.optimizers.SGD(1.0))
    batches = iter(np.array(steps, np.float32)[:, None])
    curve = fit(network, batches, len(steps), lambda: abs(float(network.height) - 3), print)
    return curve, float(network.height)


def test_training_stops_once_validation_worsens_and_keeps_the_best_weights():
    curve, height = climbed([1] * 10)
    assert curve["validation"] == [2, 1, 0, 1, 2]
    assert height == 3


def test_a_run_that_diverges_keeps_the_weights_from_before():
    _, height = climbed([1, 1, np.nan, 1, 1])
    assert height == 2
