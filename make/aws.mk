# These targets build and deploy the AWS stack. docs/gm/deployment.md describes them.
.PHONY: lint build stack-test deploy sign-in admin-key build-ApiFunction build-ProjectorFunction

STACK ?= sixone
SAM := SAM_CLI_TELEMETRY=0 .venv-sam/bin/sam
# Linting and building need no account, so they do not go looking for an EC2 instance's credentials.
NO_ACCOUNT := AWS_EC2_METADATA_DISABLED=true AWS_DEFAULT_REGION=us-east-1
DEPLOY := SAM_CLI_TELEMETRY=0 .venv-sam/bin/python make/deploy.py
# template.yaml's functions run on this. Only the stack test builds for another: the one that it runs on.
PROCESSOR := x86_64
LAPTOP_ONLY := local client client_types.py stores/sqlite* formats/exports/reader.py \
  $(addprefix integrity/,audit_file.py file_helpers.py intake.py restore.py scratch.py)

# The AWS CLI reads AWS_REGION, but boto3, and so SAM, reads only AWS_DEFAULT_REGION.
ifdef AWS_REGION
export AWS_DEFAULT_REGION := $(AWS_REGION)
endif

# A setting that is left out keeps its value from the last deploy.
setting = $(if $(filter undefined,$(origin $2)),,'$1="$($2)"')
SETTINGS = $(strip $(call setting,AlarmEmail,ALARM_EMAIL) $(call setting,CorsOrigins,CORS_ORIGINS) \
  $(call setting,RequestsPerSecond,REQUESTS_PER_SECOND) $(call setting,RequestBurst,REQUEST_BURST) \
  $(call setting,LogRetentionDays,LOG_RETENTION_DAYS))
SAM_OPTIONS = --stack-name $(STACK) --resolve-s3 --capabilities CAPABILITY_IAM --no-fail-on-empty-changeset \
  $(if $(SETTINGS),--parameter-overrides $(SETTINGS)) $(ARGS)

lint: .venv-sam/installed ## Check template.yaml with SAM, cfn-lint and its serverless rules
	$(NO_ACCOUNT) $(SAM) validate --lint
	$(NO_ACCOUNT) $(SAM) validate --lint --template examples/bonus_bot/template.yaml
	$(NO_ACCOUNT) .venv-sam/bin/cfn-lint template.yaml --append-rules cfn_lint_serverless.rules

build: .venv-sam/installed .venv-uv/installed ## Build the Lambda artifacts into .aws-sam/build
	$(NO_ACCOUNT) $(SAM) build --build-in-source

stack-test: .venv/installed-dev .venv-ministack/installed .venv-ric/installed ## Play a game through the built artifacts (Linux)
	$(MAKE) build PROCESSOR=$$(uname -m)
	$(BIN)/pytest -m stack $(ARGS)

deploy: build ## Create or upgrade the stack named STACK (sixone) in your AWS account, and try it
	@$(DEPLOY) deploy $(SAM_OPTIONS)

sign-in: .venv-sam/installed ## Print a link that signs one device in to the deployed stack, as the GM
	@$(DEPLOY) sign-in $(SAM_OPTIONS)

admin-key: .venv-sam/installed ## Print the deployed stack's admin key
	@$(DEPLOY) admin-key $(SAM_OPTIONS)

# `sam build` calls these. Lambda cannot write bytecode, so it ships compiled, and unchecked since zip changes mtimes.
build-ApiFunction build-ProjectorFunction: .venv-uv/installed
	$(if $(ARTIFACTS_DIR),,$(error Run `make build`, which sets ARTIFACTS_DIR))
	@$(UV) pip install --quiet --target "$(ARTIFACTS_DIR)" --no-deps --link-mode copy \
	  --python .venv-uv --python-version $(LAMBDA_PYTHON) --python-platform $(PROCESSOR)-manylinux_2_34 \
	  --only-binary :all: --no-binary sixone --reinstall-package sixone -r requirements/lambda.txt .
	@cd "$(ARTIFACTS_DIR)" && rm -rf bin share .lock $(addprefix sixone_functions/,$(LAPTOP_ONLY))
	@find "$(ARTIFACTS_DIR)/botocore/data" -mindepth 1 -maxdepth 1 -type d \
	  ! -name dynamodb ! -name events ! -name ssm -exec rm -r {} +
	@$(UV) run --quiet --no-project --python $(LAMBDA_PYTHON) python -m compileall -q -j 0 \
	  --invalidation-mode unchecked-hash -s "$(ARTIFACTS_DIR)" -p /var/task "$(ARTIFACTS_DIR)"
