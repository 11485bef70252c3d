# These targets bundle and check the page. No other target needs Node.
.PHONY: page check-page

NODE_BIN := node_modules/.bin

page: node_modules/installed ## Bundle the page into web/dist, which is committed (needs Node)
	@node make/page.js

check-page: node_modules/installed build/api.d.ts
	$(NODE_BIN)/biome check --error-on-warnings
	$(NODE_BIN)/tsc
	node make/page.js --check

# The page imports these types of the API's schemas from "@api".
build/api.d.ts: events/schemas/openapi.json make/page.mk node_modules/installed
	$(NODE_BIN)/openapi-typescript $< --output $@ --root-types --root-types-no-schema-prefix --default-non-nullable false

node_modules/installed: package-lock.json
	@command -v npm >/dev/null || { echo "Changing or checking the page needs Node 20 or later, with npm." >&2; exit 1; }
	@cmp -s $< $@ || { npm ci --loglevel=error && cp $< $@; }
