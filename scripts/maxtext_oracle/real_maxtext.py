"""The real MaxText, made to build its TPU program on CPU devices."""
import os
import sys
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any
from unittest import mock

# MaxText reads these as it is imported. The first keeps it from Google Cloud's libraries.
os.environ.update(DECOUPLE_GCLOUD="TRUE", JAX_PLATFORMS="cpu")

import jax  # noqa: E402
import numpy as np  # noqa: E402
from flax import linen, nnx  # noqa: E402
from jax._src.lax.parallel import ragged_all_to_all_p  # noqa: E402
from jax._src.pallas.pallas_call import pallas_call_p  # noqa: E402
from jax.interpreters import mlir  # noqa: E402
from maxtext.configs import pyconfig  # noqa: E402
from maxtext.trainers.pre_train import train, train_compile  # noqa: E402
from maxtext.utils import (  # noqa: E402
    lora_utils, max_utils, maxtext_utils, model_creation_utils, sharding)
from maxtext.utils.globals import MAXTEXT_CONFIGS_DIR  # noqa: E402

VERSIONS = {package: version(package) for package in ("maxtext", "jax", "flax")}
MAX_DEVICES = 16
# Nothing is run, so any function that the CPU back end knows can stand in for a kernel.
STAND_IN = "lapack_sgetrf_ffi"


def pose_as_tpus() -> None:
    """Makes MaxText choose its TPU kernels, and has each lowered to an opaque call."""
    def kernel(context: Any, *operands: Any, **call: Any) -> Any:
        skipped = call["grid_mapping"].num_dynamic_grid_bounds
        aliases = {skipped + operand: result for operand, result in call["input_output_aliases"]}
        return jax.ffi.ffi_lowering(STAND_IN, operand_output_aliases=aliases)(context, *operands)

    def ragged_all_to_all(context: Any, *operands: Any, **call: Any) -> Any:
        lower = jax.ffi.ffi_lowering(STAND_IN, operand_output_aliases={1: 0})
        return lower(context, *operands, ragged_over=" ".join(call["axis_name"]))

    def platform(_: Any) -> str:
        return "tpu" if sys._getframe(1).f_globals["__name__"].startswith("maxtext") else "cpu"

    jax.config.update("jax_num_cpu_devices", MAX_DEVICES)
    jax.config.update("jax_default_prng_impl", "unsafe_rbg")  # As MaxText's trainer sets it.
    jax.config.update("jax_enable_compilation_cache", False)  # A hit would leave no dump.
    mlir.register_lowering(pallas_call_p, kernel, platform="cpu")
    mlir.register_lowering(ragged_all_to_all_p, ragged_all_to_all, platform="cpu")
    jax.Device.platform = property(platform)


def load(flags: Sequence[str], accelerator_type: str, slices: int = 1) -> Any:
    """MaxText's configuration. Raises whatever its loader raises."""
    return pyconfig.initialize([
        "", f"{MAXTEXT_CONFIGS_DIR}/base.yml", *flags, f"compile_topology={accelerator_type}",
        f"compile_topology_num_slices={slices}", "skip_jax_distributed_system=true",
        "enable_checkpointing=false", "log_config=false", "base_output_directory=unused"])


def axes(config: Any) -> dict[str, tuple[int, int]]:
    """Each mesh axis's devices within a slice, and its slices."""
    slices = config.num_slices
    ici = max_utils.fill_unspecified_mesh_axes(
        list(config.ici_parallelism), config.num_target_devices // slices, "ICI")
    dcn = max_utils.fill_unspecified_mesh_axes(list(config.dcn_parallelism), slices, "DCN")
    return dict(zip(config.mesh_axes, zip(ici, dcn)))


def mesh_of(config: Any) -> Any:
    sizes = [ici * dcn for ici, dcn in axes(config).values()]
    devices = np.reshape(jax.devices()[:config.num_target_devices], sizes)
    return jax.sharding.Mesh(devices, config.mesh_axes)


def flops_per_device(config: Any) -> float:
    teraflops, _, _ = maxtext_utils.calculate_tflops_training_per_device(config, log=False)
    return float(teraflops) * 1e12


def weights(config: Any) -> dict[str, int]:
    """The elements of each weight of the model that MaxText builds, by its path."""
    _, model = model_creation_utils.create_nnx_abstract_model(config, mesh_of(config))
    return {jax.tree_util.keystr(path): weight.size
            for path, weight in jax.tree.leaves_with_path(nnx.state(model, nnx.Param))}


def with_adapters(config: Any, mesh: Any,
                  create: Any = model_creation_utils.create_nnx_abstract_model) -> Any:
    """`create`, with the replicated adapters that MaxText's fine-tuning adds to a loaded model."""
    build, abstract = create(config, mesh)

    def build_with_adapters() -> Any:
        model = lora_utils.apply_lora_to_model(build(), None, config)
        for _, weight in nnx.iter_graph(model):
            if isinstance(weight, nnx.LoRAParam):
                weight.set_metadata(out_sharding=())
        return model

    return build_with_adapters if config.lora.enable_lora else build, abstract


def trace_train_step(config: Any) -> Any:
    """The step of `train_compile`, lowered. Raises whatever MaxText's layers raise."""
    mesh = mesh_of(config)
    with mock.patch.object(model_creation_utils, "create_nnx_abstract_model", with_adapters):
        inputs, _, state, _, model = train_compile.get_shaped_inputs(mesh, config)
    shards, state = sharding.maybe_update_params_sharding_with_opt(config, state)
    state = sharding.build_zero1_input_state_mesh_shardings(config, state, shards)
    batch = sharding.get_input_data_sharding(config, mesh)
    step, ins, outs, static, donated = maxtext_utils.get_functional_train_with_signature(
        train.train_step, batch, state, model, config, shards)
    with jax.set_mesh(mesh), linen.partitioning.axis_rules(config.logical_axis_rules):
        return jax.jit(step, in_shardings=ins, out_shardings=outs, static_argnums=static,
                       donate_argnums=donated).lower(*inputs)


def dump_train_step(config: Any, folder: Path) -> None:
    """Compiles the step, and has XLA dump it into `folder`."""
    lowered = trace_train_step(config)
    try:
        lowered.compile(compiler_options={
            "xla_disable_hlo_passes":
                "all-reduce-promotion,cpu-all-reduce-combiner,float-normalization-bf16",
            "xla_cpu_scheduler_type": "CPU_SCHEDULER_TYPE_MEMORY_OPTIMIZED",
            "xla_backend_optimization_level": 0,
            "xla_dump_to": str(folder),
            "xla_dump_hlo_as_text": True,
            "xla_dump_hlo_pass_re": "layout-assignment"})
    except jax.errors.JaxRuntimeError:
        # The CPU has no code for sums in bf16, which it finds out after it has assigned buffers.
        if not any(folder.glob("*-live-range.txt")):
            raise
