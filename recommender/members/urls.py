from django.contrib.auth.views import LogoutView
from django.urls import path

from recommender.members.accounts import entry

urlpatterns = [
    path("setup/<str:secret>/", entry.first_admin, name="setup"),
    path("account/signup/", entry.SignUp.as_view(), name="signup"),
    path("account/login/", entry.LogIn.as_view(), name="login"),
    path("account/logout/", LogoutView.as_view(next_page="/"), name="logout"),
    # Ahead of the admin's own page, so that there is one way in and it is throttled.
    path("admin/login/", entry.LogIn.as_view(next_page="admin:index")),
]
