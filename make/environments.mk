# Each virtual environment has a stamp file, so it is installed again only when its pins change.

IS_RECENT := -c 'import sys; sys.exit(sys.version_info < (3, 11))'
PYTHON ?= $(or $(shell for name in python3 python3.14 python3.13 python3.12 python3.11; do \
  $$name $(IS_RECENT) 2>/dev/null && echo $$name && break; done),python3)
PIP_INSTALL := -m pip install -qq --disable-pip-version-check --no-deps

# This is the AWS runtime's version. uv finds it, or downloads it; PYENV_VERSION lets it see one that pyenv holds.
LAMBDA_PYTHON := 3.13
UV := PYENV_VERSION=$(LAMBDA_PYTHON) .venv-uv/bin/uv

.PRECIOUS: %/bin/pip
%/bin/pip:
	@$(PYTHON) $(IS_RECENT) 2>/dev/null || { \
	  echo "Six and One needs Python 3.11 or later, and found: $$($(PYTHON) --version 2>&1)" >&2; \
	  echo "Install a newer one, or name it: make PYTHON=/path/to/python3 $(MAKECMDGOALS)" >&2; exit 1; }
	@$(PYTHON) -m venv $*

.venv/installed: requirements/run.txt pyproject.toml | .venv/bin/pip
	@echo "Installing Six and One into .venv (first run only)..." >&2
	@$(BIN)/python $(PIP_INSTALL) -r $< -e .
	@touch $@

.venv/installed-dev: requirements/dev.txt .venv/installed
	@echo "Installing the test tools into .venv (first run only)..." >&2
	@$(BIN)/python $(PIP_INSTALL) -r $<
	@touch $@

.venv-%/installed: requirements/%.txt | .venv-%/bin/pip
	@echo "Installing $* into $(@D) (first run only)..." >&2
	@$(@D)/bin/python $(PIP_INSTALL) -r $<
	@touch $@

# These take the Lambda's Python. Two run the artifacts, and SAM's dependencies lack wheels for the newest Pythons.
.venv-ministack/installed .venv-ric/installed .venv-sam/installed: .venv-%/installed: requirements/%.txt | .venv-uv/installed
	@echo "Installing $* into $(@D) (first run only)..." >&2
	@$(UV) venv --quiet --clear --python $(LAMBDA_PYTHON) $(@D)
	@$(UV) pip install --quiet --compile-bytecode --python $(@D) -r $<
	@touch $@

# A new user may have no compiler, so every pin needs a wheel wherever its environment is made.
LINUX := x86_64-manylinux_2_34 aarch64-manylinux_2_34
MACS := x86_64-apple-darwin aarch64-apple-darwin
LAPTOP_PYTHONS := 3.11 3.12 3.13 3.14 3.15
resolve = @for python in $2; do for platform in $3; do \
  $(UV) pip compile --quiet --no-deps --only-binary :all: --python .venv-uv --python-version $$python \
    --python-platform $$platform $(1:%=requirements/%.txt) >/dev/null || \
  { echo "That pin needs a compiler on $$platform with Python $$python." >&2; exit 1; }; done; done

.PHONY: wheels
wheels: .venv-uv/installed ## Check that every environment installs from wheels alone, on Linux and both kinds of Mac
	$(call resolve,run dev uv,$(LAPTOP_PYTHONS),$(LINUX) $(MACS))
	$(call resolve,sam,$(LAMBDA_PYTHON),$(LINUX) $(MACS))
	$(call resolve,ministack,$(LAMBDA_PYTHON),$(LINUX) $(MACS))
	$(call resolve,lambda ric,$(LAMBDA_PYTHON),$(LINUX))
