"""The tables of keys and fields in the manual, as Markdown."""
import re
from collections.abc import Iterator

from protos import Field, Message

Messages = dict[str, Message]

QUANTITIES = {"bytes": "size", "seconds": "time", "rate": "rate", "count": "count",
              "watts": "power"}
TYPES = {"double": "number", "float": "number", "int32": "integer", "int64": "integer",
         "bool": "boolean", "string": "text"}
RANGES = {"not_negative": " ≥ 0", "positive": " > 0", "share": " in (0, 1]", "any": ""}


def link(text: str, heading: str) -> str:
    return f"[{text}](#{re.sub(r'[^a-z0-9_]', '', heading.lower())})"


def section(heading: str, comment: str, noun: str, rows: list[tuple[Field, str]]) -> str:
    """Each row is a field and its type."""
    lines = [f"### {heading}", "", *([comment, ""] if comment else []),
             f"| {noun} | Type | Meaning |", "|---|---|---|"]
    for field, kind in rows:
        choices = [f"`{name}`: {said}" for name, said in field.choices.items() if said]
        meaning = "<br>".join([field.comment, *choices]).replace("|", r"\|")
        lines.append(f"| `{field.name}` | {kind} | {meaning} |")
    return "\n".join(lines) + "\n"


def key_type(field: Field, path: str, messages: Messages) -> str:
    message = messages.get(field.message)
    if field.choices:
        kind = ", ".join(f"`{name}`" for name in field.choices)
    elif message is None:
        kind = "any YAML" if field.raw_yaml else QUANTITIES.get(field.unit, TYPES[field.type])
        kind += RANGES[field.range] if TYPES[field.type] in ("number", "integer") else ""
    elif field.keyed:
        return f"for each {message.fields[0].name}, {key_type(message.fields[1], path, messages)}"
    elif message.transparent:
        kind = key_type(message.fields[0], path, messages)
    else:
        kind = link("keys", path)
    return f"list of {kind}" if field.repeated else kind


def key_sections(message: Message, path: str, messages: Messages) -> Iterator[str]:
    below = {field.name: f"{path}.{field.name}".lstrip(".") for field in message.fields}
    yield section(f"`{path}`" if path else "The top level", message.comment, "Key",
                  [(field, key_type(field, below[field.name], messages))
                   for field in message.fields])
    for field in message.fields:
        inner = messages.get(messages[field.message].fields[1].message if field.keyed
                             else field.message)
        if inner and not inner.transparent:
            yield from key_sections(inner, below[field.name], messages)


def scenario_tables(messages: Messages) -> str:
    return "\n".join(key_sections(messages["Scenario"], "", messages))


def result_sections(name: str, messages: Messages, seen: set[str]) -> Iterator[str]:
    if name in seen:
        return
    seen.add(name)
    fields = [field for field in messages[name].fields if "not printed" not in field.comment]
    yield section(name, messages[name].comment, "Field",
                  [(field, "list of " * field.repeated
                    + (link(field.message, field.message) if field.message else TYPES[field.type]))
                   for field in fields])
    for field in fields:
        if field.message:
            yield from result_sections(field.message, messages, seen)


def result_tables(messages: Messages) -> str:
    """Of each message whose comment starts with "What `command`", and of all that those hold."""
    printed = [name for name, message in messages.items() if message.comment.startswith("What `")]
    printed.sort(key=lambda name: (name != "Result", name))
    index = "".join(f"- {link(name, name)}: {messages[name].comment}\n" for name in printed)
    seen: set[str] = set()
    return "\n".join([index, *(each for name in printed
                               for each in result_sections(name, messages, seen))])
