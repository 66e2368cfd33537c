"""The memory of programs that JAX compiles here and now, against XLA's own figures."""
import jax
import pytest
import slicesim

from .transformer import compile_step

jax.config.update("jax_platforms", "cpu")
jax.config.update("jax_num_cpu_devices", 4)


@pytest.mark.parametrize("options", [
    dict(tokens=128, layers=1, donate=False),
    dict(tokens=1024, layers=4, devices=4, scan=True, dtype="bfloat16"),
], ids=["mostly state", "mostly activations"])
def test_the_peak_of_a_training_step_is_that_of_memory_analysis(options):
    compiled, mesh = compile_step(**options)
    result = slicesim.run_compiled(compiled, mesh, "v6e-1" if mesh.size == 1 else "v6e-4",
                                   set={"workload.hlo.as_tpu": False})
    xla = compiled.memory_analysis()
    parts = {part["name"]: part["bytes"] for part in result["memory"]["parts"]}
    assert parts["arguments"] == xla.argument_size_in_bytes
    assert result["memory"]["peak_bytes"] == pytest.approx(
        xla.argument_size_in_bytes + xla.output_size_in_bytes - xla.alias_size_in_bytes
        + xla.temp_size_in_bytes, rel=0.1)
    if options["tokens"] == 1024:
        [unfused] = [each for each in result["findings"] if each["code"] == "unfused_attention"]
        assert "1024 x 1024" in unfused["message"] and "transformer.py:" in unfused["message"]


def test_the_gaps_in_xlas_heap_count():
    """Two arrays of scores are alive at once, but XLA's heap has room for three."""
    heads = jax.ShapeDtypeStruct((4, 2048, 8, 128), "bfloat16")
    attend = jax.jit(lambda q, k, v: jax.nn.dot_product_attention(q, k, v, is_causal=True))
    compiled = attend.lower(heads, heads, heads).compile()
    result = slicesim.run_compiled(compiled, jax.sharding.Mesh(jax.devices()[:1], ["data"]),
                                   "v6e-1", set={"workload.hlo.as_tpu": False})
    xla = compiled.memory_analysis()
    assert result["memory"]["peak_bytes"] == pytest.approx(
        xla.argument_size_in_bytes + xla.output_size_in_bytes + xla.temp_size_in_bytes, rel=0.1)


def test_offloading_that_the_cpu_drops_is_named():
    mesh = jax.sharding.Mesh(jax.devices()[:1], ["data"])
    host = jax.sharding.NamedSharding(mesh, jax.sharding.PartitionSpec(), memory_kind="pinned_host")
    double = jax.jit(lambda x: jax.device_put(x, jax.memory.Space.Device) * 2, out_shardings=host)
    compiled = double.lower(jax.ShapeDtypeStruct((512, 512), "float32", sharding=host)).compile()
    findings = slicesim.run_compiled(compiled, mesh, "v6e-1")["findings"]
    assert "2 MiB of arguments and results in host memory" in str(findings)
