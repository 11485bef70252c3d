# docs/internals/limits.md describes the checks of what earlier releases promised, and tests/release/programs.py lists those.
.PHONY: release-test

release-test: .venv/installed-dev ## Check that earlier releases' docs still hold, and that their data opens
	$(BIN)/pytest -m release tests/release -n auto --dist worksteal $(ARGS)
