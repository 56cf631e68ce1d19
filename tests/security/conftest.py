import pytest
from django.test import Client


@pytest.fixture
def logged_in(django_user_model, db):
    """A client for a new account with these attributes."""

    def log_in(name, check_csrf=False, **attributes):
        client = Client(enforce_csrf_checks=check_csrf)
        client.user = django_user_model.objects.create_user(name, **attributes)
        client.force_login(client.user)
        return client

    return log_in
