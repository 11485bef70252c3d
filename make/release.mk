# docs/internals/limits.md describes the checks of what earlier releases promised, and tests/release/programs.py lists those.
.PHONY: release-test

# The other tests' fixtures stay out, so that these see today's code only as its users do.
release-test: .venv/installed-dev ## Check today's code against each promised release
	$(BIN)/pytest -m release --confcutdir tests/release tests/release -n auto --dist worksteal $(ARGS)
