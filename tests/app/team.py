"""A project with one member of each role, and short ways to do what they do."""

import io
from uuid import uuid4

from django.core.files.base import ContentFile
from django.test import Client
from django.urls import reverse
from openpyxl import Workbook, load_workbook

from rld_curation.accounts.models import User
from rld_curation.entries.actions.lines import Edit, correct_lines, type_line
from rld_curation.entries.actions.structure import add_book, add_sections
from rld_curation.entries.outline import parse_outline
from rld_curation.entries.printed import Printed
from rld_curation.exchange import exporting, importing
from rld_curation.gold.standard import gold_levels
from rld_curation.jobs import running
from rld_curation.jobs.kinds import QUEUES
from rld_curation.jobs.models import Job
from rld_curation.lexicons.models import Lexicon
from rld_curation.projects.actions import add_member, create_project
from rld_curation.projects.models import Project, Role
from rld_curation.reconciliation.actions.lexicon import load
from rld_curation.reconciliation.actions.proposing import Answer, propose, propose_for_entry
from rld_curation.reconciliation.actions.reviewing import approve
from rld_curation.reconciliation.queue import conflicts
from rld_curation.tables.writing import write
from rld_curation.workspace.demo import open_demo
from tests.lexicon import lexicon_file


def account(name, **fields):
    return User.objects.create_user(f"{name}-{uuid4().hex[:6]}", first_name=name, **fields)


def answer(link, row, **more):
    lemma, _, tag = row.rpartition(" ")
    return Answer(link_id=link, lemma=lemma, tag=tag, **more)


class Team:
    def __init__(self, project):
        self.pk = project.pk
        self.lead = project.members.get()
        self.reviewer, self.annotator = self.join(Role.REVIEWER), self.join(Role.ANNOTATOR)

    @classmethod
    def empty(cls, language="fr"):
        return cls(create_project(User.operator(), uuid4().hex, language, account("lead")))

    @classmethod
    def on_demo(cls):
        return cls(open_demo(account("lead", is_superuser=True)))

    @classmethod
    def with_books(cls, folder):
        team = cls.empty()
        team.load(lexicon_file(folder))
        for level in ("A1", "A2", "B1", "B2"):
            add_book(team.lead, level)
        add_sections(team.lead, parse_outline("4.1 Lieux\n4.2 Temps"))
        return team

    @property
    def project(self):
        return Project.objects.get(pk=self.pk)

    def join(self, role):
        add_member(self.lead, user := account(role.name.lower()), role)
        return self.project.members.get(user=user)

    def load(self, path, kind="graded"):
        load(self.lead, lexicon := Lexicon(project=self.project, kind=kind, name=path.name), path)
        return lexicon

    def book(self, level="A1"):
        return self.project.books.get(level=level)

    def section(self, code="4.1"):
        return self.project.sections.tree().get(code=code)

    def type(self, text, pos="NOM", level="A1", section="4.1", by=None, **more):
        printed = Printed(book_id=self.book(level).pk, section_id=self.section(section).pk, text=text, pos=pos, **more)
        return self.project.lines.get(pk=type_line(by or self.annotator, uuid4(), printed))

    def correct(self, line, by=None, **changes):
        line.refresh_from_db()
        correct_lines(by or self.annotator, {line.pk: Edit.of(line, **changes)})
        line.refresh_from_db()

    def texts(self):
        return list(self.project.lines.counted().in_printed_order().values_list("text", flat=True))

    def link(self, headword, tag="NOM"):
        return self.project.links.general().get(term__headword=headword, term__tag=tag)

    def queued(self):
        return sorted(conflicts(self.project).values_list("term__headword", flat=True))

    def propose(self, headword, row="", tag="NOM", by=None, **more):
        """`row` is "lemma TAG", or nothing for absent."""
        link = self.link(headword, tag)
        propose(by or self.annotator, [answer(link.pk, row, **more)])
        return link.decisions.pending().get()

    def propose_for(self, line, headword, row="", by=None):
        """For that line's entry alone."""
        propose_for_entry(by or self.annotator, line.entries.get(term__headword=headword), answer(0, row))
        return self.project.decisions.pending().get(link__line=line, link__term__headword=headword)

    def decide(self, *args, **kwargs):
        decision = self.propose(*args, **kwargs)
        approve(self.reviewer, [decision.pk])
        return decision

    def gold(self):
        return {f"{lemma} {tag}": level for (lemma, tag), level in gold_levels(self.project.links.all()).items()}

    def import_(self, content, by=None, **options):
        data = content.encode() if isinstance(content, str) else content
        batch = importing.new_batch(by or self.lead, ContentFile(data, name="file"), options)
        importing.import_file(by or self.lead, batch)
        return batch

    def export(self, what="entries", format="xlsx", by=None, **options):
        member = self.project.members.get(pk=(by or self.lead).pk)
        return write(exporting.tables(member, what, **options), format)

    def work(self, *queues):
        """Do what the workers would: all of them, or those of these queues."""
        while job := Job.objects.filter(state="waiting", queue__in=queues or QUEUES).order_by("pk").first():
            running.run(job)

    def url(self, name, *args):
        return reverse(name, args=[self.pk, *args])

    def client(self, member=None):
        client = Client(headers={"Referer": f"http://testserver{self.url('home')}"})
        client.force_login((member or self.lead).user, "django.contrib.auth.backends.ModelBackend")
        return client

    def get(self, name, *args, by=None, **query):
        return self.client(by).get(self.url(name, *args), query)

    def post(self, view, /, *args, by=None, **data):
        return self.client(by).post(self.url(view, *args), data, follow=True)

    def confirm(self, view, /, *args, by=None):
        """Open a preview, and accept it."""
        outcome = self.get(view, *args, by=by).context["outcome"]
        return self.post(view, *args, by=by, fingerprint=outcome.fingerprint)


def workbook(**sheets):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


def saved(book):
    book.save(file := io.BytesIO())
    return file.getvalue()


def opened(data, **options):
    return load_workbook(io.BytesIO(data if isinstance(data, bytes) else b"".join(data.streaming_content)), **options)


def records(sheet):
    headers, *rows = sheet.iter_rows(values_only=True)
    return [dict(zip(headers, row, strict=True)) for row in rows]
