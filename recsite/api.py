"""The HTTP API: its routers, and how a refusal becomes a reply."""

from django.http import HttpRequest, HttpResponse
from ninja import NinjaAPI

from recommender.engine.refusal import Refusal
from recommender.operations.rates import TooFast

api = NinjaAPI(title="Matinee", version="1", urls_namespace="api")
api.add_router("/me", "recommender.members.api.routes.router")
api.add_router("", "recommender.discovery.api.router")


@api.exception_handler(Refusal)
def refuse(request: HttpRequest, refusal: Exception | type[Exception]) -> HttpResponse:
    return api.create_response(request, {"detail": str(refusal)}, status=429 if isinstance(refusal, TooFast) else 422)
