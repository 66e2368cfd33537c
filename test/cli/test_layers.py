"""The rules of docs/architecture.md, checked from the #include lines."""
import re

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
