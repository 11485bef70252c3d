"""This runs the target of `make` that its first argument names. The rest are options of `sam deploy`."""

import subprocess
import sys
from pathlib import Path
from typing import Any

import admin_key
import boto3
import click
import live_check
import sign_in
from botocore.exceptions import BotoCoreError, ClientError
from samcli.commands.deploy.command import cli as sam_deploy

SAM = Path(sys.executable).with_name("sam")


def destination(options: list[str]) -> tuple[boto3.Session, str]:
    """SAM's own parser weighs the options, samconfig.toml and the environment, so key and stack cannot part."""
    parsed = sam_deploy.make_context("deploy", list(options)).params
    if parsed["guided"]:
        sys.exit("--guided would choose the region after the admin key is made. Use --region and --profile.")
    return boto3.DEFAULT_SESSION, parsed["stack_name"]  # Parsing set this session up, and SAM deploys with it.


def describe(session: boto3.Session, stack: str) -> dict[str, Any]:
    """A stack that does not exist has an empty description."""
    try:
        return session.client("cloudformation").describe_stacks(StackName=stack)["Stacks"][0]
    except ClientError as error:
        if "does not exist" in str(error):
            return {}
        raise


def address_of(session: boto3.Session, stack: str) -> str | None:
    outputs = describe(session, stack).get("Outputs", [])
    return next((each["OutputValue"] for each in outputs if each["OutputKey"] == "Url"), None)


def clear_failed_creation(session: boto3.Session, stack: str) -> None:
    """A stack in ROLLBACK_COMPLETE never worked, can only be deleted, and has already let go of its tables."""
    found = describe(session, stack)
    if found.get("StackStatus") == "ROLLBACK_COMPLETE":
        print(f"The first deploy of {stack} failed. Removing its record, which deletes no table.", flush=True)
        cloudformation = session.client("cloudformation")
        cloudformation.delete_stack(StackName=found["StackId"])  # By name, it could be a newer stack by now.
        cloudformation.get_waiter("stack_delete_complete").wait(StackName=found["StackId"], WaiterConfig={"Delay": 5})


def deploy(options: list[str]) -> None:
    session, stack = destination(options)
    clear_failed_creation(session, stack)
    key_is_new = admin_key.create(session, stack)
    did = "Made a new" if key_is_new else "Keeping the"
    print(f"{did} admin key in {admin_key.parameter_of(stack)} in {session.region_name}.", flush=True)
    if subprocess.run([SAM, "deploy", *options]).returncode:
        sys.exit("The deploy failed. Mend the first cause above, then give the same command again.")
    if not (url := address_of(session, stack)):
        print("The changes were not applied, so there is no stack to try.")
        return
    key = admin_key.read(session, stack)
    live_check.check(url, key, key_is_new=key_is_new)
    sign_in.offer(url, key)


def offer_link(options: list[str]) -> None:
    session, stack = destination(options)
    if not (url := address_of(session, stack)):
        sys.exit(
            f"There is no stack {stack} in {session.region_name}. Give the same STACK and ARGS as to `make deploy`."
        )
    sign_in.offer(url, admin_key.read(session, stack))


def main() -> None:
    target, *options = sys.argv[1:]
    try:
        if target == "deploy":
            deploy(options)
        elif target == "sign-in":
            offer_link(options)
        else:
            print(admin_key.read(*destination(options)))
    except click.ClickException as error:
        sys.exit(error.format_message())
    except (BotoCoreError, ClientError) as error:
        sys.exit(f"{error}\nCheck your AWS credentials and region (AWS_PROFILE, AWS_REGION).")


if __name__ == "__main__":
    main()
