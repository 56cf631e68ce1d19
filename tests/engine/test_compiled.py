"""Each runs in a process of its own, where nothing has been compiled yet."""

import subprocess
import sys

EVERY_KIND_OF_CLICK = """
import pathlib, sys
from numba.core import event
from recommender.engine.ranking.neighbours import also_liked, similar_story
from recommender.engine.ranking.questions import next_question
from recommender.engine.ranking.feed import rank, warm_up
from recommender.engine.release import Release
from recommender.engine.request import Filters, Pick, Request
from recommender.engine.ranking.scoring import Member
from tests import planted
from tests.engine.shelves import dislike, like, shelf_of

warm_up(shelf_of(planted.films()))
shelf = shelf_of(planted.films(), Release.load(pathlib.Path(sys.argv[1])))
with event.install_recorder("numba:compiler_lock") as compilations:
    for picks in ([], [like(1), dislike(30)], [like("Ada Abara"), dislike("Drama"), Pick("text", "a robot", True)]):
        for member in (None, Member(shelf.prior, shelf.rows([2]), [like(3)])):
            rank(shelf, Request(picks, limit=60), member)
            rank(shelf, Request(picks, Filters(min_year=1990), 0, shelf.rows([4, 5])), member)
            next_question(shelf, Request(picks), [], member)
    also_liked(shelf, 0, 6), similar_story(shelf, 0, 6)
print(len(compilations.buffer))
"""


def output_of(script, *arguments):
    return subprocess.check_output([sys.executable, "-c", script, *arguments], text=True).strip()


def test_no_click_waits_for_the_compiler_after_a_warm_up(release_folder):
    assert output_of(EVERY_KIND_OF_CLICK, release_folder) == "0"


def test_a_process_that_ranks_nothing_never_imports_the_compiler():
    assert output_of("import sys, recommender.engine.ranking.feed; print('numba' in sys.modules)") == "False"
