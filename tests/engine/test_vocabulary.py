import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recommender.engine.content.vocabulary import Vocabulary, words

documents = st.lists(st.lists(st.sampled_from("abcdef"), max_size=6), min_size=1, max_size=6)


def test_words_of_any_alphabet_are_found_however_their_accents_are_stored():
    assert words("Ночь, NIÑO y nin\u0303o: 1984!") == ["ночь", "niño", "niño"]


@settings(derandomize=True, max_examples=50, deadline=None)
@given(documents)
def test_a_document_of_known_terms_has_unit_length(catalogue):
    lengths = np.linalg.norm(Vocabulary.of(catalogue, 10).rows(catalogue).toarray(), axis=1)
    assert lengths == pytest.approx([float(bool(document)) for document in catalogue], abs=1e-5)


def test_an_unknown_name_takes_its_share_of_the_length():
    vocabulary = Vocabulary.of([["ada", "dev"], ["ada", "femi"]], 10)
    old, new = vocabulary.rows([["ada", "dev"], ["ada", "newcomer"]]).toarray()[:, vocabulary.columns["ada"]]
    assert new == pytest.approx(old)
