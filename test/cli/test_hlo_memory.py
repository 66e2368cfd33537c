"""What an HLO program holds in HBM, counted by hand in matrices of 2 MB. The tests with real JAX
hold the same rules to XLA's own figures."""
import pytest
from hlo_programs import PRODUCT, TILED, computation, findings, program
from hlo_programs import run_hlo_fixture  # noqa: F401

MATRIX = "bf16[1000,1000]"
SUM = "ROOT %sum = bf16[] reduce({})"


def square(name, operand):
    return f"%{name} = {PRODUCT.replace('%x', operand)}\n"


def matrices(result):
    parts = {part["name"]: round(part["bytes"] / 2e6, 2) for part in result["memory"]["parts"]}
    return [parts.get(name, 0) for name in ("arguments", "results", "temporaries")]


@pytest.mark.parametrize("body, temporaries", [
    (square("a", "%x") + square("b", "%a") + square("c", "%b") + SUM.format("%c"), 2),
    (square("a", "%x") + square("b", "%a") + square("c", "%b") + SUM.format("%a, %c"), 3),
    # Element by element, the last reader writes over what it reads.
    (square("a", "%x") + f"%b = {MATRIX} tanh(%a)\n" + SUM.format("%b"), 1),
    (square("a", "%x") + f"%b = {MATRIX} tanh(%a)\n" + SUM.format("%a, %b"), 2),
    (square("a", "%x") + f"%b = {MATRIX} transpose(%a)\n" + SUM.format("%b"), 2),
    (square("a", "%x") + f"%b = {MATRIX} dynamic-update-slice(%a, %x)\n" + SUM.format("%b"), 1),
    (square("a", "%x") + f"%b = {MATRIX} custom-call(%x, %a), "
     "output_to_operand_aliasing={{}: (1, {})}\n" + SUM.format("%b"), 1),
    # Other names for %a keep it alive.
    (square("a", "%x") + f"%b = bf16[1000000] bitcast(%a)\n%t = ({MATRIX}, bf16[1000000]) "
     "tuple(%x, %b)\n" + square("c", "%x") + SUM.format("%t#1"), 2),
    # So does a copy that is under way.
    (square("a", "%x") + f"%s = ({MATRIX}, {MATRIX}, u32[]) copy-start(%a)\n" + square("b", "%x")
     + f"%d = {MATRIX} copy-done(%s)\n" + SUM.format("%d"), 3),
    # Whole tiles: 1000 x 128 either way round, and nothing on the chip or the host.
    (f"%a = bf16[1000,3]{TILED} slice(%x)\n" + SUM.format("%a"), 0.13),
    ("%a = bf16[3,1000]{0,1:T(8,128)} slice(%x)\n" + SUM.format("%a"), 0.13),
    (f"%a = {MATRIX}{{1,0:S(1)}} copy(%x)\n%b = {MATRIX}{{1,0:S(5)}} copy(%x)\n"
     + SUM.format("%a, %b"), 0),
])
def test_the_peak_is_the_most_that_is_alive_at_once(run_hlo, body, temporaries):
    assert matrices(run_hlo(program(body))) == [1, 0, temporaries]


@pytest.mark.parametrize("products", [3, 4, 7])
def test_a_temporary_uses_the_room_of_a_result_that_is_not_made_yet(run_hlo, products):
    chain = square("p0", "%x") + "".join(square(f"p{n}", f"%p{n - 1}") for n in range(1, products))
    assert matrices(run_hlo(program(chain))) == [1, 1, 1]


def test_a_result_takes_the_place_of_a_donated_argument(run_hlo):
    text = program(square("a", "%x") + f"ROOT %y = {MATRIX} subtract(%x, %a)")
    donated = text.replace("test,", "test, input_output_alias={ {}: (0, {}, may-alias) },")
    assert matrices(run_hlo(donated)) == [1, 0, 1]


def test_a_loop_keeps_its_state_in_place_and_its_temporaries_once(run_hlo):
    text = program(
        square("a", "%x") + f"%loop = {MATRIX} while(%a), condition=%test, body=%body\n"
        + SUM.format("%loop"), computation("test", "%go = pred[] constant(true)"),
        computation("body", square("a", "%x") + square("b", "%a") + square("c", "%b")))
    assert matrices(run_hlo(text, trip_count=10)) == [1, 0, 1 + 2]


def test_as_tpu_keeps_bf16_in_bf16(run_hlo):
    text = program(f"""%wide = f32[1000,1000] convert(%x)
        {square("p", "%wide").replace("bf16", "f32")}
        %narrow = {MATRIX} convert(%p)
        {SUM.format("%narrow")}""")
    assert matrices(run_hlo(text)) == [1, 0, 4]
    assert matrices(run_hlo(text, as_tpu=True)) == [1, 0, 1]


def test_a_program_that_does_not_fit_names_its_largest_temporary(run_hlo):
    result = run_hlo(program(
        '%big = f32[1048576,65536] broadcast(%x), metadata={source_file="a.py" source_line=3}\n'
        + SUM.format("%big")))
    assert result["memory"]["verdict"] == "does_not_fit"
    assert "of 256 GiB, is %big (broadcast from a.py:3)" in findings(result, "out_of_memory")
    assert not findings(run_hlo(program("")), "out_of_memory")


def test_a_result_that_dwarfs_the_arguments_is_to_be_sharded(run_hlo):
    """Donating 2 MB of arguments makes no room for 400 GB."""
    result = run_hlo(program("ROOT %y = f32[100000,1000,1000] broadcast(%x)"))
    assert "shard the results" in findings(result, "out_of_memory")


def test_a_gap_in_the_heap_counts_as_in_xla(run_hlo):
    """Only two of %a to %d are alive at once. But %a and %d outlast more allocations, so they are
    placed first, at one address. %b takes the next, and %c, which meets %b and %d, a third."""
    text = program(square("a", "%x") + "%s = bf16[8] slice(%a)\n%t = bf16[8] slice(%a)\n"
                   + square("b", "%a") + square("c", "%b") + square("d", "%c")
                   + "%u = bf16[8] slice(%d)\n" + SUM.format("%s, %t, %d, %u"))
    assert matrices(run_hlo(text)) == [1, 0, 3]
    assert matrices(run_hlo(text, as_tpu=True)) == [1, 0, 2]
