# Everything is installed inside the checkout: tools in .tools, the project in .venv.
PYTHON ?= python3
UV := .tools/uv/bin/uv
VENV ?= .venv
BIN := $(VENV)/bin
SYNC := UV_PROJECT_ENVIRONMENT=$(VENV) $(UV) sync --frozen --quiet --python $(PYTHON)

.PHONY: demo test check dev extras drawings screenshots

demo: $(UV)
	$(SYNC) --no-dev --inexact
	$(BIN)/handsup demo --open $(ARGS)

test: dev
	$(BIN)/pytest $(ARGS)

check: dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

drawings: dev
	$(BIN)/python -m hardware.draw

screenshots: dev
	$(BIN)/python -m scripts.screenshots

dev: $(UV)
	$(SYNC) --inexact

extras: $(UV)
	$(SYNC) --inexact --extra buttons --extra pixels --extra plot

$(UV):
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
		{ echo "Hands Up needs Python 3.11 or later. Try: make PYTHON=python3.11"; exit 1; }
	$(PYTHON) -m venv .tools/uv
	.tools/uv/bin/python -m pip install --quiet --disable-pip-version-check uv
