PYTHON ?= python3
BIN := .venv/bin
FRONT := widgets/frontend
PIP_INSTALL := PIP_BUILD_CONSTRAINT=constraints.txt $(BIN)/python -m pip install --quiet --constraint constraints.txt

.DELETE_ON_ERROR:
.PHONY: serve lab site test test-slow test-install lint lessons bundle bench screenshot constraints

serve: .venv/.runs  ## Open the course. Pass options like this: make serve ARGS="--port 9000"
	$(BIN)/cardlab serve $(ARGS)

lab: .venv/.runs  ## Open your own copy of the lessons in JupyterLab.
	$(BIN)/cardlab lab $(ARGS)

site: .venv/.runs  ## Export the course as a static site into site/, and preview it.
	$(BIN)/cardlab export site --serve $(ARGS)

test: .venv/.tests  ## The quick tests. Those that need a browser skip if there is none, except in CI.
	$(BIN)/pytest -n 2 --dist loadfile -m "not slow" $(ARGS)

test-slow: .venv/.tests  ## The long sweeps: every page in a browser, every notebook under its own kernel, and more.
	$(BIN)/pytest -n 2 --dist loadfile -m "slow and not install" $(ARGS)

test-install: .venv/.tests  ## Install the wheel and a git URL with the latest dependencies, and use each in a browser.
	$(BIN)/pytest -n 2 --dist loadgroup tests/browser/test_install.py $(ARGS)

lint: .venv/.tests $(FRONT)/node_modules  ## Style, types, import rules, and that the Chinese and the committed bundles are fresh.
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/cardlab translate zh lessons --check
	cd $(FRONT) && npm run --silent check

lessons: .venv/.tests  ## Refresh the notebooks' stored outputs and the index.
	$(BIN)/python -m tools.refresh_lessons

bundle: $(FRONT)/node_modules  ## Write scene.ts from core/scene/, and rebuild the committed front-end bundle.
	$(PYTHON) tools/scene_types.py
	cd $(FRONT) && npm run --silent build

bench: .venv/.tests  ## Every figure in docs/speed.md. It takes about 35 minutes.
	$(PIP_INSTALL) --editable ".[bench]"
	missed=0; for name in engine simulation records site crowd speed rooms; do \
		$(BIN)/python -m benchmarks.$$name || missed=1; \
	done; exit $$missed

screenshot: .venv/.tests  ## Retake the README's picture, and the one for previews of links.
	$(BIN)/python -m tools.screenshot

constraints: .venv/pyvenv.cfg  ## Rewrite constraints.txt with the latest versions that pyproject.toml allows.
	$(BIN)/python tools/refresh_constraints.py

.venv/pyvenv.cfg: .python-version
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 14) and "cardlab needs Python 3.14 or later. Name one like this: make PYTHON=python3.15")'
	$(PYTHON) -m venv --clear .venv

.venv/.runs: pyproject.toml constraints.txt .venv/pyvenv.cfg
	$(PIP_INSTALL) --editable .
	touch $@

.venv/.tests: pyproject.toml constraints.txt .venv/pyvenv.cfg
	$(PIP_INSTALL) --editable ".[test,lint]"
	touch $@ .venv/.runs

$(FRONT)/node_modules: $(FRONT)/package-lock.json
	cd $(FRONT) && npm ci
	touch $@
