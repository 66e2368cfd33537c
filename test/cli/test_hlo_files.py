"""HLO files as users save them, and those that must be refused."""
import gzip
from pathlib import Path

import pytest
from hlo_programs import PRODUCT, RING, TILED, computation, program
from hlo_programs import run_hlo_fixture  # noqa: F401

SEEDS = Path(__file__).parents[1] / "fuzz" / "seeds"
WHOLE = program(f"""  %f = bf16[1000,1000]{{1,0}} fusion(%x), kind=kOutput, calls=%fused, a={{b={{
"c":"}} \\" ,"
}}}}
  ROOT %sum = bf16[1000,1000] all-reduce(%f), {RING}""", computation("fused", f"  %p = {PRODUCT}"))


@pytest.mark.parametrize("text", [
    "\ufeff" + WHOLE,
    WHOLE.encode("utf-16"),
    WHOLE.replace("\n", "\r\n"),
    WHOLE.replace("  ", "\t"),
    WHOLE.replace("%", ""),
    WHOLE.replace("(%f)", "(/*index=0*/bf16[1000,1000]{1,0} %f)"),
    WHOLE.split("\n", 1)[1],
    WHOLE.rstrip(),
    "// Saved on Monday.\n" + WHOLE,
], ids=["bom", "utf16", "crlf", "tabs", "no sigils", "operand shapes", "no header", "no newline",
        "comment"])
def test_the_way_of_saving_does_not_matter(run_hlo, text):
    assert run_hlo(text) == run_hlo(WHOLE)


def test_a_dump_cut_anywhere_is_called_truncated(run_hlo):
    for length in range(len("HloModule t"), len(WHOLE) - 1, 7):
        error = run_hlo(WHOLE[:length], refused=True)
        assert "truncated" in error and "ENTRY" in error, WHOLE[:length]


TABLES = """FileNames
1 "/home/ada/llm/train.py"
2 "/home/ada/venv/lib/python3.12/site-packages/flax/linen/linear.py"

FunctionNames
1 "step"

FileLocations
1 {file_name_id=1 function_name_id=1 line=90 end_line=91 column=4 end_column=8}
2 {file_name_id=1 function_name_id=1 line=31 end_line=32 column=4 end_column=8}
3 {file_name_id=2 function_name_id=1 line=287 end_line=290 column=4 end_column=8}

StackFrames
1 {file_location_id=1 parent_frame_id=1}
2 {file_location_id=2 parent_frame_id=2}
3 {file_location_id=3 parent_frame_id=3}
4 {file_location_id=3 parent_frame_id=5}"""


@pytest.mark.parametrize("place, source", [
    ('source_file="/home/ada/train.py" source_line=31 source_end_line=40', "mlp at train.py:31"),
    (r'source_file="C:\\Users\\ada\\train.py" source_line=31', "mlp at train.py:31"),
    ("stack_frame_id=2", "mlp at train.py:31"),
    ("stack_frame_id=3", "mlp at train.py:31"),  # The caller of a library.
    ("stack_frame_id=4", "mlp at linear.py:287"),  # A frame that is its own parent.
    ("stack_frame_id=5", "mlp"),
])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_an_op_has_its_file_and_line_but_no_folder(run_hlo, place, source, line_end):
    text = program(f'%p = {PRODUCT}, metadata={{op_name="mlp" {place}}}', TABLES)
    assert [op["source"] for op in run_hlo(text.replace("\n", line_end))["ops"]] == [source]


def test_kernels_of_different_lines_keep_their_own_rows(run_hlo):
    products = [f'%p.{n} = {PRODUCT}, metadata={{source_file="a.py" source_line={line}}}'
                for n, line in enumerate([7, 8, 7])]
    ops = run_hlo(program("\n".join(products), layout=TILED))["ops"]
    assert [(op["source"], op["count"]) for op in ops] == [("a.py:7", 2), ("a.py:8", 1)]


def nested_calls(depth):
    callers = [computation(f"c{n + 1}", f"%y = f32[] call(%x), to_apply=%c{n}")
               for n in range(depth)]
    return program(f"%y = f32[] call(%x), to_apply=%c{depth}", computation("c0", ""), *callers)


REFUSALS = {
    "is empty": "",
    "not HLO text": "Traceback (most recent call last):\n",
    "not text in UTF-8": gzip.compress(WHOLE.encode(), mtime=0),
    "StableHLO": "module @jit_f {\n  func.func public @main() {\n  }\n}\n",
    "not compiled yet": program("%y = f32[8] parameter(1), sharding={devices=[4]<=[4]}")
    .replace("is_scheduled=true, ", ""),
    "its ops are not fused": program("%y = bf16[1000,1000]{1,0} tanh(%x)").replace(
        "is_scheduled=true", f"entry_computation_layout={{(bf16[1000,1000]{TILED})->()}}"),
    "a second module": WHOLE + WHOLE,
    "for 16 devices, but a v5p-8 has 4": program("", devices=16),
    "its groups are for 2 devices": WHOLE.split("\n", 1)[1].replace("0,1,2,3", "0,1"),
    "device 1 twice": WHOLE.replace("0,1,2,3", "0,1,1,3"),
    "step.hlo:13: at \"g), channel": WHOLE.replace("(%f)", "(%g)"),
    "a computation that is defined above": WHOLE[WHOLE.index("ENTRY"):],
    "step.hlo:5: %p: its rhs_contracting_dims": WHOLE.replace("dims={0}", "dims={2}"),
    "2^62 elements": program("%y = f32[4000000000,4000000000] copy(%x)"),
    "tuples within the limit": program("%y = " + "(" * 100_000),
    "nest past the limit": nested_calls(100),
}


@pytest.mark.parametrize("cause", REFUSALS)
def test_a_refusal_names_its_cause(run_hlo, cause):
    error = run_hlo(REFUSALS[cause], refused=True)
    assert cause in error and "step.yaml:1" in error and "to fix" in error


@pytest.mark.parametrize("seed", sorted(SEEDS.glob("hlo/*")), ids=lambda path: path.name)
def test_a_fuzzer_seed_runs_or_is_refused(run_hlo, seed):
    refused = seed.name.startswith("refused")
    answer = run_hlo(seed.read_bytes(), "slice.node_count=2", refused=refused)
    assert "to fix" in answer if refused else answer["total_seconds"] >= 0
