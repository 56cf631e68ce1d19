import pytest

from recommender.catalogue import curation
from recommender.catalogue.models import Film, TagRule
from recommender.catalogue.reading import read_films
from recommender.engine.refusal import Refusal
from recommender.ratings.actions import Verdict, rate
from recommender.ratings.models import Rating
from tests.catalogue.importing import counts, run_import

pytestmark = pytest.mark.django_db

TWINS = "title,year,imdb_id,runtime\nSeven,1995,,\nSe7en,1996,tt0114369,127"


def ids():
    return list(Film.objects.order_by("pk").values_list("pk", flat=True))


def tags():
    return [film.tags for film in read_films(Film.objects.order_by("pk"))]


def test_a_merged_film_hands_over_its_values_and_ratings_and_does_not_come_back(member):
    run_import(TWINS)
    keeper, loser = ids()
    rate(member.pk, {loser: Verdict.of_stars(5)})
    curation.merge_films(keeper, [loser])
    assert Film.objects.values_list("title", "imdb_id", "runtime").get() == ("Seven", "tt0114369", 127)
    assert Rating.objects.values_list("film", "stars").get() == (keeper, 5)
    assert counts(run_import("title,year\nSe7en,1996")) == {"unchanged": 1}


def test_films_with_a_conflicting_id_cannot_be_merged():
    run_import("title,tmdb_id\nA,1\nB,2")
    with pytest.raises(Refusal, match="different tmdb_id"):
        curation.merge_films(ids()[0], ids()[1:])
    assert len(ids()) == 2


def test_a_hidden_film_keeps_its_ratings_and_stays_hidden(member):
    run_import("title\nHeat")
    rate(member.pk, {ids()[0]: Verdict.of_stars(5)})
    curation.set_hidden(ids(), True)
    run_import("title,hidden\nHeat,no")
    assert not Film.objects.visible().exists() and Rating.objects.exists()


def test_tag_rules_follow_through_and_can_be_taken_back(django_capture_on_commit_callbacks):
    run_import("title,tags\nA,caper|dvd\nB,robbery\nC,slow")
    before = dict(Film.objects.values_list("title", "revision"))
    with django_capture_on_commit_callbacks(execute=True):
        curation.rule_tags(["Caper"], "robbery")
        curation.rule_tags(["robbery"], "heist")
        curation.rule_tags(["dvd"], "")
    assert tags() == [("heist",), ("heist",), ("slow",)]
    assert [film.title for film in Film.objects.order_by("pk") if film.revision > before[film.title]] == ["A", "B"]
    curation.drop_rules(list(TagRule.objects.values_list("pk", flat=True)))
    assert tags() == [("caper", "dvd"), ("robbery",), ("slow",)]


def test_merging_back_turns_a_rule_around():
    run_import("title,tags\nA,caper\nB,heist")
    curation.rule_tags(["caper"], "heist")
    curation.rule_tags(["heist"], "caper")
    assert tags() == [("caper",), ("caper",)]
