"""From a compiled JAX program to a prediction. JAX itself is never imported."""
import math
import sys
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Protocol

from ._commands import run
from ._errors import BadInput
from ._program import STDIN, Json, Settings
from ._result import Result


class Compiled(Protocol):
    """`jax.stages.Compiled`."""

    def as_text(self) -> str | None: ...


class Mesh(Protocol):
    """`jax.sharding.Mesh`."""

    @property
    def shape(self) -> Mapping[Any, int]: ...


def _split_axes(mesh: Mesh) -> dict[Any, int]:
    return {axis: size for axis, size in mesh.shape.items() if size > 1}


def _is_alike(one: Mesh, other: Mesh) -> bool:
    """Whether both number their devices alike. Axes may be renamed, but not swapped."""
    ours, theirs = _split_axes(one), _split_axes(other)
    swapped = ours.keys() == theirs.keys() and list(ours) != list(theirs)
    return list(ours.values()) == list(theirs.values()) and not swapped


def _refuse_another_mesh(compiled: Compiled, mesh: Mesh) -> None:
    """The text of a program has only device numbers, which any mesh of their count would fit."""
    jax = sys.modules.get("jax")
    shardings = [getattr(compiled, side, ()) for side in ("input_shardings", "output_shardings")]
    leaves = jax.tree.leaves(shardings) if jax else []
    meshes = [leaf.mesh for leaf in leaves if hasattr(leaf, "mesh")]
    if meshes and not any(_is_alike(mesh, its_own) for its_own in meshes):
        raise BadInput(f"the program was compiled for the mesh {dict(meshes[0].shape)}, "
                       f"not {dict(mesh.shape)}\n"
                       "  to fix: pass the mesh of its shardings, or compile it again for this one")


def _mesh_block(sizes: Mapping[Any, int], dcn: Mapping[str, int]) -> Json:
    for axis, slices in dcn.items():
        if axis not in sizes or slices < 1 or sizes[axis] % slices:
            raise BadInput(f"dcn puts {axis!r} on {slices} slices, but the mesh is {dict(sizes)}\n"
                           "  to fix: name an axis of the mesh, and a number that divides its size")
    return {
        "axes": list(map(str, sizes)),
        "ici": [size // dcn.get(axis, 1) for axis, size in sizes.items()],
        "dcn": [dcn.get(axis, 1) for axis in sizes],
        "allow_split_physical_axes": True,
    }


def run_compiled(compiled: Compiled, mesh: Mesh, accelerator_type: str, *,
                 dcn: Mapping[str, int] | None = None, set: Settings = ()) -> Result:
    """Predicts one call of `jax.jit(f).lower(...).compile()` on slices of `accelerator_type`.

    `dcn` gives the number of slices along mesh axes, as in {"data": 4}; the default is one slice.
    A program that was compiled for CPUs is read with `as_tpu`.
    """
    text = compiled.as_text()
    if text is None:
        raise BadInput("this JAX back end does not show its HLO\n"
                       "  to fix: compile with JAX_PLATFORMS=cpu, or for a TPU")
    _refuse_another_mesh(compiled, mesh)
    block = _mesh_block(mesh.shape, dcn or {})
    with tempfile.TemporaryDirectory(prefix="slicesim-") as folder:
        dump = Path(folder) / "compiled.hlo"
        dump.write_text(text, encoding="utf-8")
        scenario = {
            "slice": {"accelerator_type": accelerator_type, "node_count": math.prod(block["dcn"])},
            "mesh": block,
            "workload": {"hlo": {"file": dump, "as_tpu": True}},
        }
        try:
            return run(scenario, set=set)
        except BadInput as error:  # The caller has seen neither of these files.
            message = str(error).removeprefix(f"{STDIN}:1: ")
            raise BadInput(message.replace(str(dump), "compiled.as_text()")) from None
