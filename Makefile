# Everything is installed inside the checkout: tools in .tools, the project in .venv.
PYTHON ?= python3
UV := .tools/uv/bin/uv
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(UV) pip install --quiet --compile-bytecode --constraint requirements.lock --python $(BIN)/python
ON_A_PI := $(INSTALL) --dry-run --reinstall --require-hashes --only-binary :all: -r pyproject.toml --extra mqtt --extra pixels

# Tests start many Pythons, which must not each compile the project afresh.
PYTEST := env -u PYTHONDONTWRITEBYTECODE $(BIN)/pytest --numprocesses auto --dist worksteal

.PHONY: demo test test-python soak without check pages platforms wheels lock dev extras drawings screenshots uf2 pico try-pico
.PHONY: source boards prints fab-check

demo: $(VENV)/.has-program
	$(BIN)/handsup demo --open $(ARGS)

test: dev try-pico
	@! command -v npm >/dev/null || $(MAKE) --silent node_modules/.package-lock.json
	$(PYTEST) $(ARGS)

# For a second Python: leaves out the tests whose outcome does not depend on its version.
test-python: dev
	$(PYTEST) -m 'not (once or soak or fab)' $(ARGS)

soak: dev try-pico
	$(PYTEST) -m soak $(ARGS)

# The tests, on a copy of the checkout from which the folder of GAME is deleted.
without: dev
	scripts/without-game "$(GAME)" $(PYTEST) $(ARGS)

check: source pages platforms

source: dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# ESLint and `tsc --checkJs`, for page files that are not in scripts/pages/unchecked.txt.
pages: dev node_modules/.package-lock.json
	$(BIN)/python -m scripts.view_types
	npm run --silent check

node_modules/.package-lock.json: package-lock.json
	npm ci --silent --ignore-scripts

# The program's types as Windows and macOS see them.
platforms: dev
	for system in win32 darwin; do $(BIN)/mypy --platform $$system --cache-dir .mypy_cache/$$system \
		-p handsup -p handsup_web || exit; done

# The Pi's installer takes only wheels. Bookworm has glibc 2.36; uv's nearest to Trixie's is 2.40.
wheels: | $(UV) $(BIN)/python
	$(ON_A_PI) --python-version 3.11 --python-platform aarch64-manylinux_2_36
	$(ON_A_PI) --python-version 3.13 --python-platform aarch64-manylinux_2_40

lock: | $(UV)
	$(UV) pip compile --quiet pyproject.toml --all-extras --group dev --universal --generate-hashes \
		--python-version 3.11 --custom-compile-command "make lock" -o requirements.lock $(ARGS)

uf2: dev
	scripts/pico/build-micropython
	scripts/pico/build-uf2 $(BIN)/python

pico: uf2 .tools/rp2040js/bootrom.bin

# Without an ARM compiler or Node, the emulated Pico's tests skip and the rest still run.
try-pico: dev
	@$(MAKE) --silent pico || { rm -f dist/handsup-pad.uf2; echo "Going on without the emulated Pico."; }

.tools/rp2040js/bootrom.bin: scripts/pico/install-emulator | $(UV)
	scripts/pico/install-emulator

# These two need only Python's own library.
boards:
	hardware/fab/install kicad models
	$(PYTHON) -m hardware.fab boards

prints:
	hardware/fab/install prints
	$(PYTHON) -m hardware.fab prints

# With CI set, a test that lacks its tool fails, so a skip is never recorded as a pass.
fab-check: dev
	hardware/fab/install kicad prints
	CI=true $(PYTEST) -m fab tests/hardware/fab
	$(BIN)/python -m hardware.fab record

drawings: dev
	hardware/fab/install kicad models prints
	$(BIN)/python -m hardware.draw

screenshots: dev
	$(BIN)/python -m scripts.screenshots

dev: $(VENV)/.has-dev

extras: $(VENV)/.has-extras

WANTS_program := --editable .
WANTS_dev := --editable . --group dev
WANTS_extras := --editable '.[buttons,mqtt,pixels,plot]' --group dev

# Once it is set up, nothing needs the internet until one of these two files changes.
$(VENV)/.has-%: pyproject.toml requirements.lock | $(UV) $(BIN)/python
	$(INSTALL) $(WANTS_$*)
	@touch $@

$(BIN)/python: | $(UV)
	$(UV) venv --quiet --allow-existing --python $(PYTHON) $(VENV)

$(UV):
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
		{ echo "Hands Up needs Python 3.11 or later. Try: make PYTHON=python3.11"; exit 1; }
	$(PYTHON) -m venv .tools/uv
	.tools/uv/bin/python -m pip install --quiet --disable-pip-version-check uv
