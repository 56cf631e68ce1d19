import os
from typing import Any

from recommender.operations.commands import MatineeCommand
from recsite.celery import app
from recsite.supervisor import end_with_supervisor


class Command(MatineeCommand):
    help = "Run the scheduler, which sends the sweeps that find owed work. A site needs one."

    def handle(self, **options: Any) -> None:
        end_with_supervisor()
        os.nice(10)
        os.environ["CELERY_SKIP_CHECKS"] = "1"
        app.start(["--quiet", "beat", "--scheduler=celery.beat:Scheduler"])
