from django.urls import path
from django.views.generic import TemplateView
from django.views.i18n import JavaScriptCatalog

page = TemplateView.as_view(template_name="base.html")

urlpatterns = [
    path("", page, name="home"),
    path("films/<int:film_id>/", page, name="film"),
    path("favourites/", page, name="favourites"),
    path("about/", page, name="about"),
    path("translations.js", JavaScriptCatalog.as_view(packages=["recommender.discovery"]), name="translations"),
]
