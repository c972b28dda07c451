PYTHON ?= python$(shell cat .python-version)
BIN := .venv/bin
BIOME := npx --yes @biomejs/biome@2.6.13

.PHONY: run dev test lint format bench messages

run:
	python3 rld.py serve $(ARGS)

dev: .venv/installed-dev
	$(BIN)/rld serve --dev $(ARGS)

# The tests start hundreds of processes, and each would compile the application again if no bytecode were kept.
test: .venv/installed-dev
	PYTHONDONTWRITEBYTECODE= $(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadgroup $(ARGS)

# Biome needs Node.js 26.
lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/djlint templates --lint --check --quiet
	$(BIOME) ci --error-on-warnings
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	mkdir -p .venv/lint && RLD_DATA_DIR=.venv/lint $(BIN)/rld makemigrations --check --dry-run

format: .venv/installed-dev
	$(BIN)/ruff format .
	$(BIOME) format --write
	$(BIN)/djlint templates --reformat --quiet || true

bench: .venv/installed-dev
	$(BIN)/python -m benchmarks $(B)

# Needs GNU gettext. The compiled catalogue is committed, so that installing does not.
messages: .venv/installed-dev
	RLD_DATA_DIR=.venv/lint $(BIN)/rld makemessages --locale fr
	msgfmt --check-format -o rld_curation/locale/fr/LC_MESSAGES/django.mo rld_curation/locale/fr/LC_MESSAGES/django.po

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed-dev: requirements.txt pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	touch $@ .venv/installed
