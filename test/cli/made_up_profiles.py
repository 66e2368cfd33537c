"""Made-up programs for the tests of profiles. Run as a script, it rewrites examples/profile."""
from collections.abc import Sequence
from pathlib import Path

from xprof_files import Device, Host, Op, Step, write

TILED = "{1,0:T(8,128)(2,1)}"
SOURCE = "/home/ada/project/model.py"
LOOP = Op("%while.1 = (s32[], bf16[8]{0}) while((s32[], bf16[8]{0}) %tuple.1), "
          "condition=%more_layers, body=%layer", "while")


def array(rows: int, columns: int) -> str:
    return f"bf16[{rows},{columns}]{TILED}"


def product(name: str, m: int, k: int, n: int, scope: str = "mlp", line: int = 31) -> Op:
    return Op(f"%{name} = {array(m, n)} fusion({array(m, k)} %x, {array(k, n)} %w), kind=kOutput, "
              "calls=%product", "convolution fusion", 2 * m * k * n, 2 * (m * k + k * n + m * n),
              f"jit(step)/{scope}/dot_general", f"{SOURCE}:{line}")


def elementwise(name: str, rows: int, columns: int, scope: str = "norm/mul", line: int = 18) -> Op:
    return Op(f"%{name} = {array(rows, columns)} fusion({array(rows, columns)} %x), kind=kLoop, "
              "calls=%scale", "loop fusion", rows * columns, 4 * rows * columns,
              f"jit(step)/{scope}", f"{SOURCE}:{line}")


def _among(groups: str) -> str:
    return f"channel_id=1, replica_groups={groups}, use_global_device_ids=true"


def all_reduce(name: str, rows: int, columns: int, groups: str) -> Op:
    shape = array(rows, columns)
    return Op(f"%{name} = {shape} all-reduce({shape} %x), {_among(groups)}, to_apply=%add",
              "all-reduce", scope="jit(step)/grads/psum", source=f"{SOURCE}:58")


def all_gather(number: int, rows: int, columns: int, devices: int) -> tuple[Op, Op]:
    """The start and the done of one that gives `rows` x `columns`."""
    shard, whole = array(rows // devices, columns), array(rows, columns)
    start = f"all-gather-start.{number}"
    return (Op(f"%{start} = ({shard}, {whole}) all-gather-start({shard} %w), "
               f"{_among(f'[1,{devices}]<=[{devices}]')}, dimensions={{0}}", "all-gather-start",
               scope="jit(step)/mlp/all_gather", source=f"{SOURCE}:29"),
            Op(f"%all-gather-done.{number} = {whole} all-gather-done(({shard}, {whole}) %{start})",
               "all-gather-done"))


def _training_step(slowdown: float, wait: float) -> Sequence[Step]:
    start, done = all_gather(1, 8192, 28672, devices=16)
    layer: list[Step] = [
        (start, 1), (elementwise("fusion.1", 4096, 8192), 82 * slowdown),
        (product("fusion.2", 4096, 8192, 10240, "attention", 24), 1790 * slowdown),
        (done, 420 + wait), (product("fusion.3", 4096, 8192, 28672), 4950 * slowdown),
        (elementwise("fusion.4", 4096, 28672, "mlp/transpose", 32), 940 * slowdown),
        (product("fusion.5", 4096, 28672, 8192, line=33), 5020 * slowdown)]
    return [(LOOP, layer * 8), (product("fusion.6", 4096, 8192, 32000, "logits", 45), 5600),
            (all_reduce("all-reduce.1", 8192, 32000, "[1,16]<=[16]"), 4600)]


def example() -> list[Host]:
    """Four steps on a v5p-32, whose four hosts each have a clock of their own."""
    hosts = []
    for number in range(4):
        devices = [Device(now=1000 * number) for _ in range(4)]
        for device in devices:
            for step in range(4):
                device.run(_training_step(1 + step / 1000, wait=number), gap=9000)
        hosts.append(Host(devices))
    return hosts


if __name__ == "__main__":
    write(example(), Path(__file__).resolve().parents[2] / "examples" / "profile")
