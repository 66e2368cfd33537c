"""The repository's protos as plain data, with their comments and the options of options.proto."""
from __future__ import annotations

import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from google.protobuf import descriptor_pb2, message_factory

# Numbers of the fields of descriptor.proto, of which the path to a comment is made.
FILE_MESSAGES, MESSAGE_FIELDS, NESTED_MESSAGES, NESTED_ENUMS, ENUM_VALUES = 4, 2, 3, 4, 2
Comments = dict[tuple[int, ...], str]


@dataclass
class Field:
    name: str
    comment: str
    type: str  # double, int32, string, enum, message, ...
    repeated: bool
    unit: str  # none, bytes, seconds, rate, count or watts
    range: str  # not_negative, positive, share or any
    keyed: bool
    raw_yaml: bool
    choices: dict[str, str]  # Of an enum: the comment of each spelling.
    message: str  # The key of its message, if it has one.


@dataclass
class Message:
    name: str
    comment: str
    transparent: bool
    fields: list[Field]


def compile_protos(root: Path) -> descriptor_pb2.FileDescriptorSet:
    files = sorted(str(path.relative_to(root)) for path in root.glob("proto/*.proto"))
    with tempfile.NamedTemporaryFile() as output:
        subprocess.run(["protoc", "--include_source_info", "--include_imports",
                        f"--descriptor_set_out={output.name}", *files], cwd=root, check=True)
        return descriptor_pb2.FileDescriptorSet.FromString(Path(output.name).read_bytes())


def spelling(enum: str, value: str) -> str:
    """Without the enum's name: `ulysses` for ContextStrategy's CONTEXT_STRATEGY_ULYSSES."""
    return value.split("_", sum(map(str.isupper, enum)))[-1].lower()


class Reader:
    def __init__(self, files: descriptor_pb2.FileDescriptorSet) -> None:
        self.classes: dict[str, Any] = message_factory.GetMessages(list(files.file))
        self.enums: dict[str, dict[str, str]] = {}
        self.messages: dict[str, Message] = {}

    def option(self, options: Any, name: str) -> Any:
        """Python's own descriptor classes do not know our extensions, so this parses again."""
        known = self.classes[options.DESCRIPTOR.full_name].FromString(options.SerializeToString())
        extension = known.DESCRIPTOR.file.pool.FindExtensionByName("slicesim.proto." + name)
        value = known.Extensions[extension]
        enum = extension.enum_type
        return spelling(enum.name, enum.values_by_number[value].name) if enum else value

    def read_field(self, spec: descriptor_pb2.FieldDescriptorProto, comment: str) -> Field:
        type_name = spec.type_name.removeprefix(".slicesim.proto.")
        return Field(
            spec.name, comment, spelling("Type", spec.Type.Name(spec.type)),
            repeated=spec.label == spec.LABEL_REPEATED,
            **{key: self.option(spec.options, key)
               for key in ("unit", "range", "keyed", "raw_yaml")},
            choices=self.enums.setdefault(type_name, {}) if spec.type == spec.TYPE_ENUM else {},
            message=type_name if spec.type == spec.TYPE_MESSAGE else "")

    def read_message(self, spec: descriptor_pb2.DescriptorProto, name: str, path: tuple[int, ...],
                     comments: Comments) -> None:
        for index, enum in enumerate(spec.enum_type):
            self.enums.setdefault(f"{name}.{enum.name}", {}).update(
                (spelling(enum.name, value.name),
                 comments.get((*path, NESTED_ENUMS, index, ENUM_VALUES, position), ""))
                for position, value in enumerate(enum.value)
                if spelling(enum.name, value.name) != "unspecified")
        self.messages[name] = Message(
            name, comments.get(path, ""), self.option(spec.options, "transparent"),
            [self.read_field(each, comments.get((*path, MESSAGE_FIELDS, index), ""))
             for index, each in enumerate(spec.field)])
        for index, nested in enumerate(spec.nested_type):
            self.read_message(nested, f"{name}.{nested.name}", (*path, NESTED_MESSAGES, index),
                              comments)


def read_protos(root: Path) -> dict[str, Message]:
    """Every message under proto/, by a name such as `Hardware.Ici`."""
    files = compile_protos(root)
    reader = Reader(files)
    for file in files.file:
        if not file.name.startswith("proto/"):
            continue
        comments = {tuple(place.path): " ".join(place.leading_comments.split())
                    for place in file.source_code_info.location}
        for index, spec in enumerate(file.message_type):
            reader.read_message(spec, spec.name, (FILE_MESSAGES, index), comments)
    return reader.messages
