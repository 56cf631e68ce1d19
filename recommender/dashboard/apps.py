from django.contrib.admin import apps


class AdminConfig(apps.AdminConfig):
    """Stands in for django.contrib.admin, to give it the dashboard as its front page."""

    default = False
    default_site = "recommender.dashboard.site.DashboardSite"
