import pytest

from recommender.catalogue import tagging
from recommender.catalogue.models import Film, TagRule
from recommender.catalogue.reading import read_films
from tests.catalogue.importing import run_import

pytestmark = pytest.mark.django_db


def tags():
    return [film.tags for film in read_films(Film.objects.order_by("pk"))]


def test_tag_rules_follow_through_and_can_be_taken_back(django_capture_on_commit_callbacks):
    run_import("title,tags\nA,caper|dvd\nB,robbery\nC,slow")
    before = dict(Film.objects.values_list("title", "revision"))
    with django_capture_on_commit_callbacks(execute=True):
        tagging.rule_tags(["Caper"], "robbery")
        tagging.rule_tags(["robbery"], "heist")
        tagging.rule_tags(["dvd"], "")
    assert tags() == [("heist",), ("heist",), ("slow",)]
    assert [film.title for film in Film.objects.order_by("pk") if film.revision > before[film.title]] == ["A", "B"]
    for rule in TagRule.objects.all():
        tagging.drop_rule(rule.pk)
    assert tags() == [("caper", "dvd"), ("robbery",), ("slow",)]


def test_merging_back_turns_a_rule_around():
    run_import("title,tags\nA,caper\nB,heist")
    tagging.rule_tags(["caper"], "heist")
    tagging.rule_tags(["heist"], "caper")
    assert tags() == [("caper",), ("caper",)]
