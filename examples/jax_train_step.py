"""Predicts a sharded JAX train step on TPUs, from a laptop.

    JAX_PLATFORMS=cpu python examples/jax_train_step.py [DUMP]

The step is compiled and never run, so its arrays need no memory. With DUMP, its HLO is saved too.
"""
import sys
from pathlib import Path
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import slicesim
from jax.sharding import Mesh, NamedSharding, PartitionSpec

LAYERS, HIDDEN, MLP, TOKENS = 16, 4096, 16384, 16 * 8192

jax.config.update("jax_num_cpu_devices", 16)
# Keeps this machine's folders out of the dump.
jax.config.update("jax_hlo_source_file_canonicalization_regex", ".*/")
mesh = Mesh(np.reshape(jax.devices(), (2, 8)), ("data", "fsdp"))
by_token = NamedSharding(mesh, PartitionSpec(("data", "fsdp")))
by_row = NamedSharding(mesh, PartitionSpec(None, "fsdp"))


def layer(x: Any, weights: Any) -> tuple[Any, None]:
    up, down = (w.astype(jnp.bfloat16) for w in weights)
    with jax.named_scope("up"):
        hidden = jax.lax.with_sharding_constraint(jax.nn.relu(x @ up), by_token)
    with jax.named_scope("down"):
        return jax.lax.with_sharding_constraint(x + hidden @ down, by_token), None


def loss(weights: Any, x: Any) -> Any:
    y, _ = jax.lax.scan(layer, x, weights)
    return jnp.mean(y.astype(jnp.float32) ** 2)


def train_step(weights: Any, x: Any) -> Any:
    return jax.tree.map(lambda w, g: w - 1e-3 * g, weights, jax.grad(loss)(weights, x))


compiled = jax.jit(train_step, out_shardings=by_row).lower(
    [jax.ShapeDtypeStruct(shape, jnp.float32, sharding=by_row)
     for shape in [(LAYERS, HIDDEN, MLP), (LAYERS, MLP, HIDDEN)]],
    jax.ShapeDtypeStruct((TOKENS, HIDDEN), jnp.bfloat16, sharding=by_token),
).compile()
if len(sys.argv) > 1:
    Path(sys.argv[1]).write_text(compiled.as_text())

for machine, result in {
    "one v5p-32": slicesim.run_compiled(compiled, mesh, "v5p-32"),
    "two v5p-16": slicesim.run_compiled(compiled, mesh, "v5p-16", dcn={"data": 2}),
}.items():
    print(f"{machine}: {result['total_seconds'] * 1e3:.0f} ms a step, "
          f"{result['flops_per_device'] / 1e12:.1f} TFLOP and "
          f"{result['memory']['peak_bytes'] / 2**30:.1f} GiB a device")
    for op in result["ops"]:
        if op["op"] != "compute":
            print(f"  {op['count']} x {op['op']} of {op['size_bytes'] / 2**20:.0f} MiB over "
                  f"{', '.join(op['over'])}{' (DCN)' if op['crosses_dcn'] else ''}: {op['source']}")
