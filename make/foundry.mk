# These targets build and check the Foundry module. docs/gm/foundry.md describes it.
.PHONY: foundry check-foundry

FOUNDRY_TYPES := fvtt-types@13.346.0-beta.20251209192131
FOUNDRY_OUT ?= dist

foundry: node_modules/installed ## Build the Foundry module as dist/sixone-foundry.zip (needs Node)
	@$(NODE_BIN)/esbuild foundry/src/main.ts --bundle --format=esm --log-level=warning \
	  --outfile="$(FOUNDRY_OUT)/sixone/sixone.js"
	@cp foundry/module.json LICENSE "$(FOUNDRY_OUT)/sixone"
	@cd "$(FOUNDRY_OUT)" && $(PYTHON) -m zipfile --create sixone-foundry.zip sixone
	@echo "Unpack $(FOUNDRY_OUT)/sixone-foundry.zip in Foundry's Data/modules folder."

check-foundry: node_modules/installed build/api.d.ts build/foundry-types ## Check the module against Foundry's published types
	$(NODE_BIN)/tsc --project foundry

# The types are unpacked alone. Installing them would also bring a canvas and three editors, some from git.
build/foundry-types: make/foundry.mk
	@rm -rf $@ && mkdir -p $@
	@cd $@ && tar -xzf "$$(npm pack --silent $(FOUNDRY_TYPES))" --strip-components 1
