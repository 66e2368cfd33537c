"""The rules of docs/architecture.md, checked from the text of the sources."""
import re
from collections import defaultdict

import pytest

from conftest import ROOT

LAYERS = ["base", "proto", "topology", "collectives", "sim/model", "sim/graph", "sim/workload",
          "sim/scenario", "sim/engine", "sim/maxtext", "sim/run", "sim/search", "sim/evidence",
          "sim/report", "sim/cli"]


def includes_in(layer):
    for path in (ROOT / layer).rglob("*"):
        if path.suffix in (".cc", ".h", ".proto"):
            for name in re.findall(r'^(?:#include|import) ["<]([^">]+)', path.read_text(), re.M):
                yield str(path.relative_to(ROOT)), name


def layer_of(name):
    return next((layer for layer in LAYERS if name.startswith(layer + "/")), None)


@pytest.mark.parametrize("layer", LAYERS)
def test_a_layer_includes_only_those_below_it(layer):
    below = ["base", "proto"] if layer == "sim/report" else LAYERS[:LAYERS.index(layer)]
    includes = list(includes_in(layer))
    assert includes
    assert [(path, name) for path, name in includes
            if layer_of(name) not in (None, layer, *below)] == []


@pytest.mark.parametrize("library, owner", [
    ("yaml-cpp/", "base"), ("unicode/", "base"), ("simgrid/", "sim/engine"),
    ("rapidjson/", "sim/workload"), ("Eigen/", "sim/evidence"), ("CLI/", "sim/cli")])
def test_a_library_has_one_layer(library, owner):
    assert [layer for layer in LAYERS
            if any(library in name for _, name in includes_in(layer))] == [owner]


def linked_types_in(text):
    """The full names of the types that formatted source defines outside anonymous namespaces."""
    namespaces = []
    for line in text.splitlines():
        if opened := re.fullmatch(r"namespace ?([\w:]*) \{", line):
            namespaces.append(opened[1])
        elif line.startswith("}  // namespace"):
            namespaces.pop()
        elif (defined := re.match(r"(?:struct|class|union|enum(?: class)?) (\w+(?:::\w+)*)"
                                  r"(?: final)?(?: \{| : |$)", line)) and all(namespaces):
            yield "::".join([*namespaces, defined[1]])


def test_the_search_for_types_follows_namespaces():
    source = ["namespace a::b {", "struct Declared;", "namespace {", "struct Local {};",
              "}  // namespace", "class Derived final : public Base {", "  struct Inner {};", "};",
              "}  // namespace a::b", "enum class Global { kOne };"]
    assert list(linked_types_in("\n".join(source))) == ["a::b::Derived", "Global"]


def test_no_two_types_have_one_name():
    """Two such types link without a word, and then share one destructor and other inline code."""
    files = defaultdict(list)
    for folder in [*LAYERS, "test"]:
        for path in [*(ROOT / folder).rglob("*.h"), *(ROOT / folder).rglob("*.cc")]:
            for name in linked_types_in(path.read_text()):
                files[name].append(str(path.relative_to(ROOT)))
    assert files["slicesim::Kernel"] == ["sim/graph/kernel.h"]
    assert {name: paths for name, paths in files.items() if len(paths) > 1} == {}
