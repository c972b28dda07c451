"""Fill in the new fields of lines and pairs, and bring back the lines that the first release lost sight of."""

from collections import defaultdict
from typing import Any

from django.db import migrations
from django.db.models import Count, F, Max, Min

from rld_curation.language.lexicon import GradedLexicon
from rld_curation.language.matcher import Matcher

ADDED = ["typed", "imported"]


def forwards(apps: Any, schema_editor: Any) -> None:
    Project = apps.get_model("projects", "Project")
    Project.objects.update(is_behind=True)
    detach_inherited_history(apps.get_model("projects", "Event"))
    settle_pairs(apps.get_model("entries", "Pair"))
    for project in Project.objects.all():
        separate_marked_kinds(project)
        for assignment in apps.get_model("entries", "Assignment").objects.filter(book__project=project):
            recover_second_typing(project, assignment)
            note_own_sign_off(project, assignment)
        part_equal_positions(project)
        note_stray_codes(project)


def detach_inherited_history(Event: Any) -> None:
    """A restored site gave the ids of erased lines again. What happened before a line was added is not its own."""
    added = Event.objects.filter(verb__in=ADDED, line_id__isnull=False).order_by().values_list("line_id")
    for line, _count, latest in added.annotate(count=Count("pk"), latest=Max("pk")).filter(count__gt=1):
        Event.objects.filter(line_id=line, pk__lt=latest).update(line_id=None)


def settle_pairs(Pair: Any) -> None:
    names: dict[tuple[bool, ...], str] = {
        (True, False): "first",
        (False, True): "second",
        (True, True): "both",
        (False, False): "neither",
    }
    for pair in Pair.objects.filter(is_settled=True).select_related("first", "second"):
        pair.kept = names[tuple(bool(line) and line.standing != "dropped" for line in (pair.first, pair.second))]
        pair.save(update_fields=["kept"])


def separate_marked_kinds(project: Any) -> None:
    """A kind was a person's mark only where the notation says otherwise. No lexicon is needed to tell."""
    matcher = Matcher(project.language, GradedLexicon((), ()))
    project.lines.update(read_kind=F("kind"), kind="")
    for pk, text, pos, kind in project.lines.values_list("pk", "text", "pos", "read_kind"):
        if matcher.parse(text, pos).kind != kind:
            project.lines.filter(pk=pk).update(kind=kind)
    for event in project.events.filter(verb="corrected", changes__has_keys=["text", "kind"]):
        event.changes["read_kind"] = event.changes.pop("kind")
        event.save(update_fields=["changes"])


def recover_second_typing(project: Any, assignment: Any) -> None:
    """Undoing a comparison took merged lines for the second version, and undoing an import erased pairs."""
    events = project.events.filter(level=assignment.book.level, section_id=assignment.section_id)
    assigned = events.filter(verb="second_assigned").aggregate(first=Min("pk"))["first"]
    if assigned is None:
        return
    Pair = assignment.pairs.model
    lines = project.lines.filter(book=assignment.book, section=assignment.section, is_deleted=False)
    strays = lines.filter(standing__in=["second", "dropped"])
    for version in ("first", "second"):
        strays = strays.exclude(pk__in=Pair.objects.exclude(**{version: None}).values(version))
    older = set(project.events.filter(verb__in=ADDED, pk__lt=assigned).values_list("line_id", flat=True))
    was_undone = events.filter(verb="comparison_undone").exists()
    undone = project.batches.filter(undone_at__isnull=False).values("pk")
    lost_its_first = assignment.is_compared and events.filter(verb="imported", batch_id__in=undone).exists()
    is_blind = assignment.second_annotator_id and not assignment.is_compared
    if not is_blind:
        project.lines.filter(
            book=assignment.book, section=assignment.section, is_deleted=True, standing="second"
        ).update(standing="dropped")
    for line in strays:
        if line.pk in older or (lost_its_first and line.typed_by_id == assignment.second_annotator_id):
            line.standing, kind = "first" if is_blind else "counted", "line_back"
        elif (line.standing == "dropped" and was_undone) or (line.standing == "second" and not is_blind):
            line.standing, kind = "dropped", "line_dropped"
        else:
            continue
        line.save(update_fields=["standing"])
        project.upgrade_notes.create(kind=kind, subject=line.text, line_id=line.pk)


def note_own_sign_off(project: Any, assignment: Any) -> None:
    lines = project.lines.filter(book=assignment.book, section=assignment.section, standing="counted")
    if assignment.signed_off_by_id and not project.self_approval and lines.filter(typed_by=assignment.signed_off_by_id):
        subject = f"{assignment.book.level} {assignment.section.code}"
        project.upgrade_notes.create(kind="own_sign_off", subject=subject, section_id=assignment.section_id)


def part_equal_positions(project: Any) -> None:
    """Two versions of a line shared a position. Each line gets its own, in the order that pages showed."""
    places = defaultdict(list)
    for line in project.lines.order_by("position", "pk").only("project", "book", "section", "position"):
        places[line.book_id, line.section_id].append(line)
    for lines in places.values():
        if lines[0].position == 0 or len({line.position for line in lines}) < len(lines):
            for position, line in enumerate(lines, 1):
                line.position = position
            project.lines.model.objects.bulk_update(lines, ["position"], batch_size=500)


def note_stray_codes(project: Any) -> None:
    renamed = project.sections.filter(pk__in=project.events.filter(verb="section_renamed").values("section_id"))
    chapters = {section.chapter for section in renamed if section.code == section.chapter}
    for section in project.sections.filter(merged_into=None):
        first, dot, _rest = section.code.partition(".")
        is_astray = dot and first.isdecimal() and section.chapter.isdecimal() and first != section.chapter
        if is_astray and (section in renamed or section.chapter in chapters):
            project.upgrade_notes.create(kind="code_astray", subject=section.code, section_id=section.pk)


class Migration(migrations.Migration):
    dependencies = [("entries", "0002_nothing_erased"), ("exchange", "0001_initial")]

    operations = [migrations.RunPython(forwards, migrations.RunPython.noop)]
