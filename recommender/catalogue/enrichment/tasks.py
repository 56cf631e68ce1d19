from typing import Any

from recommender.catalogue.enrichment.actions import ENRICH
from recommender.operations import jobs
from recommender.operations.models import Job


@jobs.handler(ENRICH)
def enrich(job: Job, progress: jobs.Progress) -> dict[str, Any]:
    from recommender.catalogue.enrichment import run

    return run.enrich(progress, **job.arguments)
