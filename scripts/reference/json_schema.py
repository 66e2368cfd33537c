"""A JSON Schema of scenarios. It accepts what proto_reader.cc and quantity_parser.cc accept.

Draft 7 is the one that editors know best. Its patterns have no flag for letter case.
"""
import re
from typing import Any

from protos import Field, Message

Schema = dict[str, Any]


def any_case(pattern: str) -> str:
    return re.sub("[a-z]", lambda letter: f"[{letter[0]}{letter[0].upper()}]", pattern)


SPACE = r"[\s\u00a0\u202f]*"
DIGITS = r"([0-9][0-9_]*\.?[0-9_]*|\.[0-9][0-9_]*)([eE][-+]?[0-9_]+)?"
ZERO = r"[-+]?[0_.]*0[0_.]*([eE][-+]?[0-9]+)?"
PREFIX = "([kKmMgGtTpPeE][iI]?)?"
UNITS = {
    "none": "",
    "bytes": f"({PREFIX}{any_case('b(ytes?)?')})?",
    "seconds": any_case("((n|u|\u00b5|\u03bc|m)?s|min|h|d)"),
    "count": "[kKmMbBtT]?",
    "watts": "[kK]?[wW]",
    "rate": PREFIX + any_case("b(its?|ytes?)?(/|p)s"),
}
EXAMPLES = {"bytes": "64MiB", "seconds": "20ms", "rate": "100GB/s", "count": "2T",
            "watts": "170W"}
BOUNDS: dict[str, Schema] = {
    "not_negative": {"minimum": 0},
    "positive": {"exclusiveMinimum": 0},
    "share": {"exclusiveMinimum": 0, "maximum": 1},
    "any": {},
}


def text_like(pattern: str) -> Schema:
    return {"type": "string", "pattern": f"^{SPACE}({pattern}){SPACE}$"}


def number_name(field: Field) -> str:
    noun = "integer" if field.type.startswith("int") else "number"
    return f"{field.range}_{noun if field.unit == 'none' else field.unit}"


def number_schema(field: Field) -> Schema:
    """YAML parsers take `1e9` for text, so any number may be. The reader checks its range."""
    sign = "[-+]?" if field.range == "any" else r"\+?"
    text = f"{sign}{DIGITS}{SPACE}{UNITS[field.unit]}"
    number = {"type": "integer" if field.type.startswith("int") else "number"}
    if field.unit in ("none", "bytes", "count"):
        forms = [text_like(text), number | BOUNDS[field.range]]
    elif field.range in ("positive", "share"):
        forms = [text_like(text)]
    else:
        forms = [text_like(f"{text}|{ZERO}"), {"const": 0}]
    return {"anyOf": forms} | ({"examples": [EXAMPLES[field.unit]]} if field.unit != "none" else {})


class SchemaWriter:
    def __init__(self, messages: dict[str, Message]) -> None:
        self.messages = messages
        self.definitions: dict[str, Schema] = {}

    def define(self, name: str, schema: Schema) -> Schema:
        self.definitions[name] = schema
        return {"$ref": f"#/definitions/{name}"}

    def of_value(self, field: Field) -> Schema:
        if field.message:
            return self.define(field.message, self.of_message(self.messages[field.message]))
        if field.raw_yaml:
            return {}
        if field.type == "string":
            return {"type": ["string", "number", "boolean"]}
        if field.type == "bool":
            words = text_like(any_case("true|false|yes|no|on|off"))
            return self.define("boolean", {"anyOf": [{"type": "boolean"}, words]})
        if field.type == "enum":
            # Editors offer the list, and the pattern lets other spellings pass.
            pattern = any_case("|".join(field.choices)).replace("_", "[-_]")
            return {"anyOf": [{"enum": list(field.choices)}, text_like(pattern)]}
        return self.define(number_name(field), number_schema(field))

    def forms_of(self, field: Field) -> list[Schema]:
        if field.keyed:
            values = self.forms_of(self.messages[field.message].fields[1])
            return [{"type": "object", "additionalProperties": {"anyOf": values}}]
        value = self.of_value(field)
        return [{"type": "array", "items": value}, value] if field.repeated else [value]

    def of_message(self, message: Message) -> Schema:
        if message.transparent:
            return {"anyOf": self.forms_of(message.fields[0])}
        keys = {field.name: {"description": field.comment,
                             "anyOf": [*self.forms_of(field), {"type": "null"}]}
                for field in message.fields}
        return {"type": "object", "additionalProperties": False, "properties": keys}


def scenario_schema(messages: dict[str, Message]) -> Schema:
    writer = SchemaWriter(messages)
    return {"$schema": "http://json-schema.org/draft-07/schema#",
            "$comment": "Written by scripts/references from the protos.",
            "title": "slicesim scenario",
            **writer.of_message(messages["Scenario"]),
            "definitions": dict(sorted(writer.definitions.items()))}
