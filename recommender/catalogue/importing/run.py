"""An import from end to end. Everything is read and matched before anything is written."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager

from django.core.files.base import ContentFile
from django.db import transaction

from recommender.catalogue import actions
from recommender.catalogue.importing import merging
from recommender.catalogue.importing.entries import Entry, Values, read_entries
from recommender.catalogue.importing.lists import distinct
from recommender.catalogue.importing.matching import Matcher, Target
from recommender.catalogue.importing.report import Place, Report
from recommender.catalogue.models import Film, FilmImport, ImportStep
from recommender.catalogue.tables.files import File
from recommender.operations.database import exclusive
from recommender.operations.jobs import Progress

READ, WRITTEN = 0.3, 0.5  # the share of an import that is done after each stage; the vectors take the rest


def import_files(record: FilmImport, files: Sequence[File], progress: Progress, *, dry_run: bool = False) -> Report:
    report = Report()

    def entries() -> Iterator[Entry]:
        for entry in read_entries(files, record.choices, report):
            if record.library:
                entry.values["libraries"] = distinct([*entry.values.get("libraries", []), record.library])
            if report.rows % 1000 == 1:
                progress(f"Reading {entry.place.file}", READ * report.rows / (report.rows + 30_000))
            yield entry
        record.fingerprint = _fingerprint(record, files)

    import_entries(record, entries(), report, progress, dry_run=dry_run)
    return report


def import_entries(
    record: FilmImport,
    entries: Iterable[Entry],
    report: Report,
    progress: Progress,
    *,
    dry_run: bool = False,
    fill_only: bool = False,
) -> dict[Place, int | None]:
    """Store the entries under this record, and return each one's film id."""
    with one_at_a_time(progress):
        matcher = Matcher(report)
        placed = {entry.place: target for entry in entries if (target := matcher.place(entry))}
        targets = matcher.targets
        del matcher
        if not dry_run:
            _begin(record)
        for start in range(0, len(targets), actions.BATCH):
            progress("Storing films", READ + (WRITTEN - READ) * start / len(targets))
            _store(None if dry_run else record, targets[start : start + actions.BATCH], report, fill_only)
    if not dry_run:
        _finish(record, report)
        actions.publish(lambda stage, fraction: progress(stage, WRITTEN + (1 - WRITTEN) * fraction))
    return {place: target.film_id for place, target in placed.items()}


def one_at_a_time(progress: Progress) -> AbstractContextManager[None]:
    """Two imports at once would each add the other's films."""
    return exclusive("import", lambda: progress("Waiting for another import", 0))


def _fingerprint(record: FilmImport, files: Sequence[File]) -> str:
    digest = hashlib.sha256(repr((sorted(record.choices.items()), record.library)).encode())
    for file in files:
        digest.update(file.read())
    return digest.hexdigest()


@transaction.atomic
def _begin(record: FilmImport) -> None:
    """Take over the steps of earlier runs on the same files, so that one undo takes back a killed run and its rerun."""
    record.state = FilmImport.State.STARTED
    record.save()
    earlier = FilmImport.objects.filter(fingerprint=record.fingerprint, state__in=FilmImport.STANDING).exclude(
        pk=record.pk
    )
    ImportStep.objects.filter(film_import__in=earlier).update(film_import=record)
    earlier.update(state=FilmImport.State.REPEATED)


@transaction.atomic
def _store(record: FilmImport | None, targets: Sequence[Target], report: Report, fill_only: bool) -> None:
    """Write one batch together with the step that can undo it. Without a record, only count."""
    known = Film.objects.select_for_update().filter(pk__in=[target.film_id for target in targets if target.film_id])
    stored: dict[int, Values] = {row["id"]: dict(row) for row in known.values()}
    new: dict[Target, Values] = {}
    updates: dict[int, Values] = {}
    for target in targets:
        if target.film_id is None:
            new[target] = merging.changes({}, target.entry)
        elif target.film_id in stored:
            updates[target.film_id] = merging.changes(stored[target.film_id], target.entry, fill_only=fill_only)
        target.entry.values = {}  # a large import needs this memory for the vectors
    updates = {film_id: values for film_id, values in updates.items() if values}
    report.counts.update(added=len(new), updated=len(updates), unchanged=len(targets) - len(new) - len(updates))
    if record is None:
        return
    added = actions.add_films(list(new.values()))
    actions.update_films(updates)
    changes = [[pk, {name: stored[pk][name] for name in after}, after] for pk, after in updates.items()]
    record.steps.create(added=added, matched=list(stored), changes=changes)
    for target, film_id in zip(new, added, strict=True):
        target.film_id = film_id


def _finish(record: FilmImport, report: Report) -> None:
    if report.faults:
        text = "".join(report.fault_lines())
        record.faults.save(f"faults-{record.pk}.csv", ContentFile(text.encode("utf-8-sig", "replace")), save=False)
    record.counts = report.totals | {"faults": len(report.faults)}
    record.state = FilmImport.State.DONE
    record.save()
