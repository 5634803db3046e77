"""Looking past the usual talk."""

import numpy as np

from neko_engine.embeddings.background import Background


def test_a_direction_in_which_the_talk_varies_counts_for_less():
    daily, rare = np.eye(16, dtype=np.float32)[:2]
    contrast = Background(np.array([daily, -daily] * 200)).contrast(daily + rare)
    assert contrast @ rare > 5 * (contrast @ daily) > 0


def test_an_empty_index_leaves_the_query_as_it_is():
    query = np.array([0.6, 0.8], np.float32)
    contrast = Background(np.empty((0, 2), np.float32)).contrast(query)
    assert np.allclose(contrast / np.linalg.norm(contrast), query)
