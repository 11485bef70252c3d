# Each target installs what it needs, from the pins in requirements/, into a .venv* folder here.
.DEFAULT_GOAL := help
.DELETE_ON_ERROR:
.PHONY: help demo run test check soak bench schemas pins clean

BIN := .venv/bin

help: ## List the targets. Pass options to a command with ARGS, as in `make run ARGS=--lan`
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  make %-11s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)

demo: .venv/installed ## Play an evening of both games, then show the books and their audit
	@$(BIN)/sixone demo $(ARGS)

run: .venv/installed ## Serve the API and the page on this machine
	@$(BIN)/sixone serve $(ARGS)

# Many containers turn off Python's bytecode files, and then each process that a test starts compiles the project again.
test: .venv/installed-dev ## Run the tests
	PYTHONDONTWRITEBYTECODE= $(BIN)/pytest -n auto --dist loadfile --no-loadscope-reorder $(ARGS)

check: .venv/installed-dev check-page ## Check style, formatting, types, the direction of imports and the page
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

soak: .venv/installed-dev ## Run the long fault simulation
	$(BIN)/python -m tests.faults.soak $(ARGS)

bench: .venv/installed-dev .venv-ministack/installed ## Run the benchmarks
	$(BIN)/python -m tests.benchmarks $(ARGS)

schemas: .venv/installed ## Regenerate the JSON Schemas, the OpenAPI file, the client, the forms and docs/reference
	$(BIN)/python -m tools.schemas events/schemas

include make/environments.mk
include make/aws.mk
include make/release.mk
include make/page.mk
include make/foundry.mk

COMPILE = $(UV) pip compile --quiet --universal --python-version 3.11 --custom-compile-command 'make pins' $(ARGS)

# The dev pins come first and constrain the rest, so the versions that ship are the versions that were tested.
pins: .venv-uv/installed ## Recompile requirements/*.txt; ARGS=--upgrade moves to the newest versions
	$(COMPILE) pyproject.toml requirements/dev.in -o requirements/dev.txt
	$(COMPILE) pyproject.toml -c requirements/dev.txt -o requirements/run.txt
	for name in lambda ministack ric sam uv; do \
	  $(COMPILE) requirements/$$name.in -o requirements/$$name.txt || exit; \
	done

clean: ## Remove the environments, caches and builds; ledgers and keys stay
	rm -rf .venv .venv-* .aws-sam .*_cache .hypothesis build dist node_modules
