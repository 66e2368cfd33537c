"""Writes a large HLO dump for 8 devices: an FSDP model with every layer unrolled.

Each layer has an all-gather and two fusions, with the layouts and configs that a TPU dump carries.
"""
import sys
from pathlib import Path

TILED = "{1,0:T(8,128)(2,1)}"
SHARD = f"bf16[512,4096]{TILED}"
SQUARE = f"bf16[4096,4096]{TILED}"
CONFIG = ('backend_config={"flag_configs":[],"window_config":{"kernel_window_bounds":["64","8"],'
          '"output_window_bounds":["64","8"],"input_window_bounds":["64","4"],'
          '"estimated_cycles":"292304","iteration_bounds":["4","8","8"]},'
          '"scoped_memory_configs":[],"used_scoped_memory_configs":[{"memory_space":"1",'
          '"offset":"0","size":"9437184"}],"retry_config":{"retry_count":"0"}}')
GROUPS = ("[1,8]<=[8]", "{{0,1,2,3,4,5,6,7}}", "mesh['axis_0'=8,'axis_1'=1] {'axis_0'}")


def _source(layer: int, name: str) -> str:
    return f'metadata={{op_name="jit(train_step)/jvp(Decoder)/layers_{layer}/mlp/{name}"}}'


def _fusions(n: int) -> str:
    return f"""
%product.{n} (x.{n}: bf16[4096,4096], w.{n}: bf16[4096,4096]) -> bf16[4096,4096] {{
  %x.{n} = {SQUARE} parameter(0)
  %w.{n} = {SQUARE} parameter(1)
  %convolution.{n} = {SQUARE} convolution(%x.{n}, %w.{n}), dim_labels=bf_io->bf, \
{_source(n, "dot_general")}
  ROOT %residual.{n} = {SQUARE} add(%convolution.{n}, %x.{n}), {_source(n, "add")}
}}

%activation.{n} (h.{n}: bf16[4096,4096]) -> bf16[4096,4096] {{
  %h.{n} = {SQUARE} parameter(0)
  %one.{n} = bf16[]{{:T(256)}} constant(1)
  %ones.{n} = {SQUARE} broadcast(%one.{n}), dimensions={{}}, {_source(n, "silu")}
  %negate.{n} = {SQUARE} negate(%h.{n}), {_source(n, "silu/neg")}
  %exp.{n} = {SQUARE} exponential(%negate.{n}), {_source(n, "silu/exp")}
  %sum.{n} = {SQUARE} add(%exp.{n}, %ones.{n}), {_source(n, "silu/add")}
  ROOT %silu.{n} = {SQUARE} divide(%h.{n}, %sum.{n}), {_source(n, "silu/div")}
}}
"""


def _layer(n: int) -> str:
    return f"""\
  %weights.{n} = {SHARD} parameter({n}), sharding={{devices=[8,1]<=[8]}}
  %all-gather.{n} = {SQUARE} all-gather(%weights.{n}), channel_id={n}, \
replica_groups={GROUPS[n % len(GROUPS)]}, dimensions={{0}}, use_global_device_ids=true, \
{_source(n, "dot_general")}
  %matmul.{n} = {SQUARE} fusion(%output.{n - 1}, %all-gather.{n}), kind=kOutput, \
calls=%product.{n}, {_source(n, "dot_general")}, {CONFIG}
  %output.{n} = {SQUARE} fusion(%matmul.{n}), kind=kLoop, calls=%activation.{n}, \
{_source(n, "silu")}, {CONFIG}
"""


def write_dump(path: Path, megabytes: int) -> None:
    """Writes about `megabytes` * 10^6 bytes."""
    typical = 300 * megabytes  # A layer number with the usual count of digits.
    layers = range(1, megabytes * 10**6 // len(_fusions(typical) + _layer(typical)) + 1)
    with path.open("w") as dump:
        dump.write("HloModule jit_train_step, is_scheduled=true, num_partitions=8\n")
        dump.writelines(map(_fusions, layers))
        dump.write(f"\nENTRY %main_spmd {{\n  %output.0 = {SQUARE} parameter(0)\n")
        dump.writelines(map(_layer, layers))
        dump.write("}\n")


if __name__ == "__main__":
    write_dump(Path(sys.argv[1]), int(sys.argv[2]))
