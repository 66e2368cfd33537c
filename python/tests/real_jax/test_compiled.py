"""Programs that JAX compiles here and now."""
import os
import re
import subprocess
import sys

import jax
import jax.numpy as jnp
import pytest
import slicesim
from jax import lax

jax.config.update("jax_platforms", "cpu")
jax.config.update("jax_num_cpu_devices", 4)


def test_the_example_goes_from_a_train_step_to_a_time(root):
    printed = subprocess.check_output(
        [sys.executable, root / "examples" / "jax_train_step.py"], text=True,
        env={**os.environ, "JAX_PLATFORMS": "cpu", "PYTHONPATH": str(root / "python" / "src")})
    (one, flops), (two, _) = re.findall(r"(\d+) ms a step, ([\d.]+) TFLOP", printed)
    # 6 FLOPs for each weight and token: 16 layers of two 4096 x 16384 matrices, and 8192 tokens.
    teraflops = 6 * 16 * 2 * 4096 * 16384 * 8192 / 1e12
    assert float(flops) == pytest.approx(teraflops, abs=0.05)
    assert teraflops / 459 * 1e3 < int(one) < int(two)  # A v5p peaks at 459 TFLOP/s.
    # A matrix in bf16.
    assert "16 x all_gather of 128 MiB over fsdp" in printed
    assert "over data (DCN)" in printed


@pytest.mark.parametrize("function, shapes", [
    (lambda a, b: jnp.einsum("bij,bkj->bik", a, b), [(3, 40, 50), (3, 60, 50)]),
    (lambda a, b: lax.conv(a, b, (2, 2), "SAME"), [(2, 3, 17, 16), (8, 3, 3, 5)]),
    (lambda a, b: lax.conv_general_dilated(a, b, (1, 2), [(2, 1), (0, 3)], (3, 2), (2, 1)),
     [(2, 3, 9, 8), (8, 3, 3, 4)]),
    (lambda a, b: lax.conv_general_dilated(a, b, (1,), "SAME", feature_group_count=2),
     [(2, 6, 30), (8, 3, 5)]),
])
def test_flops_agree_with_xlas_own_count(function, shapes):
    compiled = jax.jit(function).lower(*map(jnp.ones, shapes)).compile()
    mesh = jax.sharding.Mesh(jax.devices()[:1], ["data"])
    result = slicesim.run_compiled(compiled, mesh, "v6e-1")
    assert result["flops_per_device"] == compiled.cost_analysis()["flops"]


def ring(x):
    def hop(block, _):
        return lax.ppermute(block, "i", [(n, (n + 1) % 4) for n in range(4)]) @ x, None
    return lax.scan(hop, x, length=3)[0]


@pytest.mark.parametrize("function, op, blocks", [
    (lambda x: lax.psum(x @ x, "i") @ x, "all_reduce", 1),
    (lambda x: lax.psum_scatter(x @ x, "i", tiled=True) @ x, "reduce_scatter", 1),
    (lambda x: lax.all_gather(x @ x, "i", tiled=True) @ x, "all_gather", 4),
    (lambda x: lax.all_to_all(x @ x, "i", 0, 0, tiled=True) @ x, "all_to_all", 1),
    (ring, "permute", 3),
    # One sum in the program's type and one in f32, which the compiler may combine.
    (lambda x: lax.psum(x, "i") * lax.psum(jnp.sin(x.astype("float32")), "i"), "all_reduce", None),
])
@pytest.mark.parametrize("dtype, width", [("bfloat16", 2), ("float32", 4)])
def test_traffic_is_that_of_the_programs_own_types(function, op, blocks, dtype, width):
    mesh, rows = jax.sharding.Mesh(jax.devices(), ["i"]), jax.sharding.PartitionSpec("i")
    sharded = jax.shard_map(function, mesh=mesh, in_specs=rows, out_specs=rows)
    compiled = jax.jit(sharded).lower(jnp.ones((4 * 64, 64), dtype)).compile()
    ops = slicesim.run_compiled(compiled, mesh, "v5p-8")["ops"]
    moved = sum(row["size_bytes"] * row["count"] for row in ops if row["op"] == op)
    assert moved == 64 * 64 * (blocks * width if blocks else width + 4)


def on_four(function, *operands, settings=()):
    mesh, rows = jax.sharding.Mesh(jax.devices(), ["i"]), jax.sharding.PartitionSpec("i")
    sharded = jax.shard_map(function, mesh=mesh, in_specs=rows, out_specs=rows, check_vma=False)
    shapes = [jax.ShapeDtypeStruct((4 * shape[0], *shape[1:]), dtype) for shape, dtype in operands]
    compiled = jax.jit(sharded).lower(*shapes).compile()
    return slicesim.run_compiled(compiled, mesh, "v5p-8", set=settings)


@pytest.mark.parametrize("function, dtype, width", [
    (lambda x: lax.all_gather(x, "i"), "float8_e4m3fn", 1),
    (lambda x: lax.all_gather(x, "i"), "int4", 0.5),
    (lambda x: lax.all_gather(x, "i").astype("float32").sum(0), "bfloat16", 2),
    (lambda x: lax.all_gather(x.astype("float32"), "i").sum(0), "bfloat16", 4),
    # The compiler merges this conversion with its own for the products.
    (lambda x: (x * x, x @ x, lax.all_gather(x.astype("float32"), "i")), "bfloat16", 4),
])
def test_only_the_back_ends_own_widening_is_undone(function, dtype, width):
    ops = on_four(function, ((64, 64), dtype))["ops"]
    assert [op["size_bytes"] for op in ops if op["op"] == "all_gather"] == [4 * 64 * 64 * width]


@pytest.mark.parametrize("dtype, precision, passes", [
    ("bfloat16", "highest", 1), ("float32", "highest", 6), ("float8_e4m3fn", None, 0.5)])
def test_a_product_runs_at_the_rate_of_the_programs_types(dtype, precision, passes):
    def seconds(dtype, precision):
        result = on_four(lambda x: jnp.dot(x, x, precision=precision), ((16384, 16384), dtype),
                         settings={"hardware.chip": {"bf16_flops": 1e14, "fp8_flops": 2e14},
                                   "hardware.model": "ideal"})
        return max(op["seconds"] for op in result["ops"])
    assert seconds(dtype, precision) == pytest.approx(passes * seconds("bfloat16", None))


@pytest.mark.parametrize("dtype", ["bfloat16", "float32"])
def test_an_algorithm_takes_the_passes_that_it_names(dtype):
    def seconds(algorithm):
        square = jax.jit(lambda x: jnp.dot(x, x, precision=algorithm))
        compiled = square.lower(jax.ShapeDtypeStruct((16384, 16384), dtype)).compile()
        mesh = jax.sharding.Mesh(jax.devices()[:1], ["data"])
        return slicesim.run_compiled(compiled, mesh, "v6e-1")["total_seconds"]
    assert seconds("BF16_BF16_F32_X3") == pytest.approx(3 * seconds(None), rel=1e-3)


def test_an_algorithm_that_is_lost_on_several_cpus_is_named():
    result = on_four(lambda x: jnp.dot(x, x, precision="BF16_BF16_F32_X3"), ((64, 64), "float32"))
    assert "BF16_BF16_F32_X3 is lost" in str(result["findings"])


def test_a_ragged_dot_that_the_cpu_made_dense_is_named():
    result = on_four(lax.ragged_dot, ((64, 32), "float32"), ((8, 32, 16), "float32"),
                     ((8,), "int32"))
    assert result["flops_per_device"] == 8 * 2 * 64 * 32 * 16
    assert "1 ragged dot" in str(result["findings"])


def test_a_depthwise_convolution_that_the_cpu_made_dense_is_named():
    def loss(weights, x):
        y = lax.conv_general_dilated(x, weights, (1,), "SAME", feature_group_count=64)
        return (y * y).sum()
    operands = ((64, 1, 4), "float32"), ((8, 64, 128), "float32")
    assert "1 depthwise convolution" in str(on_four(jax.grad(loss), *operands)["findings"])
    assert "depthwise" not in str(on_four(lambda x: x * jnp.eye(64), ((64, 64), "float32")))


def test_a_sum_that_the_program_widens_stays_wide():
    ops = on_four(lambda x: lax.psum(x.astype("float32"), "i").astype("bfloat16"),
                  ((64, 64), "bfloat16"))["ops"]
    assert [op["size_bytes"] for op in ops if op["op"] == "all_reduce"] == [64 * 64 * 4]


def test_dropout_is_not_charged_the_passes_of_the_cpus_loop():
    def dropout(x):
        return jnp.where(jax.random.bernoulli(jax.random.key(0), 0.9, x.shape), x, 0)

    as_tpu, as_written = (on_four(dropout, ((4096, 4096), "bfloat16"), settings=settings)
                          for settings in ((), {"workload.hlo.as_tpu": False}))
    assert "random bits in 1 loop" in str(as_tpu["findings"])
    # Each of five passes reads and writes both arrays of words; without them that happens once.
    assert as_tpu["total_seconds"] < as_written["total_seconds"] / 5


def test_a_mesh_other_than_the_compiled_one_is_refused():
    def mesh(**sizes):
        return jax.make_mesh(tuple(sizes.values()), tuple(sizes))

    rows = jax.sharding.NamedSharding(mesh(a=2, b=2), jax.sharding.PartitionSpec("a"))
    state = {"weights": jax.ShapeDtypeStruct((8, 8), "float32", sharding=rows)}
    compiled = jax.jit(lambda state: state["weights"].sum()).lower(state).compile()
    renamed = slicesim.run_compiled(compiled, mesh(data=2, model=2, stage=1), "v5p-8")
    assert [op["over"] for op in renamed["ops"] if op["op"] == "all_reduce"] == [["data"]]
    for other in (mesh(b=2, a=2), mesh(a=4)):
        with pytest.raises(slicesim.BadInput, match="compiled for the mesh {'a': 2, 'b': 2}"):
            slicesim.run_compiled(compiled, other, "v5p-8")
