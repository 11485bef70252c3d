"""template.yaml as data, so that tests use the tables, settings and grants that would be deployed."""

import yaml

from tests.harness import ROOT

STACK = "test"
FUNCTIONS = ("ApiFunction", "ProjectorFunction")
TABLES = {"LogTable": "log", "ViewsTable": "views"}  # what the tests call each resource


class _Loader(yaml.SafeLoader):
    """Reads `!Ref X` as `X`, `!GetAtt X.Arn` as `X.Arn`, and `!Sub` with the stack's name filled in."""


def _intrinsic(loader, _name, node):
    if isinstance(node, yaml.SequenceNode):
        return loader.construct_sequence(node)
    return loader.construct_scalar(node).replace("${AWS::StackName}", STACK)


_Loader.add_multi_constructor("!", _intrinsic)


def read_template(path):
    return yaml.load(path.read_text(), _Loader)


TEMPLATE = read_template(ROOT / "template.yaml")


def properties(resource):
    return TEMPLATE["Resources"][resource]["Properties"]


def environment(function):
    """A function's variables. Each table has its name in the tests, and each parameter has its default."""
    defaults = {name: str(parameter["Default"]) for name, parameter in TEMPLATE["Parameters"].items()}
    variables = TEMPLATE["Globals"]["Function"]["Environment"]["Variables"]
    variables = variables | properties(function).get("Environment", {}).get("Variables", {})
    return {name: (TABLES | defaults).get(value, value) for name, value in variables.items()}


def create_tables(dynamodb):
    for resource, table in TABLES.items():
        wanted = properties(resource)
        request = {name: wanted[name] for name in ("AttributeDefinitions", "KeySchema", "BillingMode")}
        if stream := wanted.get("StreamSpecification"):
            request["StreamSpecification"] = stream | {"StreamEnabled": True}
        dynamodb.create_table(TableName=table, **request)


def grants(function, policy):
    """The (action, resource) pairs in one policy of a function's role."""
    role = properties(properties(function)["Role"].removesuffix(".Arn"))
    (document,) = (each["PolicyDocument"] for each in role["Policies"] if each["PolicyName"] == policy)
    return {(action, statement["Resource"]) for statement in document["Statement"] for action in statement["Action"]}
