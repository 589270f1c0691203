"""GitHub's own description of its API: which requests exist, what they may hold, and what an answer looks like."""

import json
import re
from functools import cache, reduce

import pytest
from jsonschema import Draft4Validator

from tests.real_tools.sandbox import ROOT


def installed_json(path):
    if not (ROOT / ".tools" / path).exists():
        pytest.fail(f"{path} is not installed: run scripts/install-tools", pytrace=False)
    return json.loads((ROOT / ".tools" / path).read_bytes())


@cache
def description():
    return installed_json("npm/node_modules/@octokit/openapi/generated/api.github.com.json")


def example(name):
    value = description()["components"]["examples"][name]["value"]
    return value[0] if isinstance(value, list) else value


def find_operation(method, path):
    """The operation and the values in its path, or None."""
    for template, operations in description()["paths"].items():
        if template.count("/") == path.count("/") and method.lower() in operations:
            pairs = list(zip(template.split("/"), path.split("/"), strict=True))
            if all(ours.startswith("{") or ours == theirs for ours, theirs in pairs):
                return operations[method.lower()], {ours[1:-1]: theirs for ours, theirs in pairs if "{" in ours}
    return None


def misfits(operation, values, body):
    """What is wrong with a request. Unlike GitHub, this does not overlook an unknown parameter or key."""
    schemas = {each["name"]: each["schema"] for each in map(_followed, operation.get("parameters", ()))}
    typed = {name: int(value) if re.fullmatch(r"\d+", value) else value for name, value in values.items()}
    content = operation.get("requestBody", {}).get("content", {}).get("application/json", {"schema": {"type": "null"}})
    checks = [({"properties": schemas}, typed), (content["schema"], body)]
    return [error.message for schema, value in checks for error in Draft4Validator(_closed(schema)).iter_errors(value)]


def _followed(node):
    return reduce(dict.get, node["$ref"].split("/")[1:], description()) if "$ref" in node else node


def _closed(schema):
    schema = _followed(schema)
    if "properties" in schema:
        properties = {name: _closed(each) for name, each in schema["properties"].items()}
        return schema | {"properties": properties, "additionalProperties": False}
    return schema | {"items": _closed(schema["items"])} if "items" in schema else schema
