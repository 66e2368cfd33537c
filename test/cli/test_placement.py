"""`placement: optimized`."""
import itertools
import random
from types import SimpleNamespace

import numpy
import pytest
from studies import close_to, ops, over


def placed(scenario, placement, **more):
    return scenario | {"mesh": scenario["mesh"] | {"placement": placement} | more}


def mesh(dcn=None, **sizes):
    return ({"axes": list(sizes), "ici": list(sizes.values()), "allow_split_physical_axes": True}
            | ({"dcn": dcn} if dcn else {}))


def gather(axis):
    return {"op": "all_gather", "size": "400MB", "over": axis}


def codes(result):
    return [finding["code"] for finding in result["findings"]]


def test_a_line_of_four_folds_into_a_ring_that_is_twice_as_fast(slicesim):
    scenario = ops(gather("tensor"), accelerator_type="v6e-256", mesh=mesh(fsdp=64, tensor=4))
    jax = slicesim.json("run", "-", scenario=scenario)
    best = slicesim.json("run", "-", scenario=placed(scenario, "optimized"))
    # A shard crosses a link in 1 ms. The line takes 3 hops; the ring 2, and half the bytes.
    assert jax["total_seconds"] == close_to(3e-6 + 3e-3)
    assert best["total_seconds"] <= (2e-6 + 1.5e-3) * (1 + 1e-9)
    assert [(span["axis"], span["length"]) for span in best["mesh"]["axes"][1]["physical"]] == [
        ("x", 2), ("y", 2)]
    assert "jax_placement_slower" in codes(best)


def test_tensor_groups_fold_into_rings_beside_experts(slicesim):
    best = slicesim.json("run", "scenarios/optimized_experts.yaml")
    jax = slicesim.json("run", "scenarios/optimized_experts.yaml", "--set=mesh.placement=jax")
    assert jax["mesh"]["axes"][0]["physical"] == [{"axis": "x", "length": 8, "wraps": False}]
    assert sorted(span["length"] for span in best["mesh"]["axes"][0]["physical"]) == [2, 4]
    assert best["total_seconds"] < jax["total_seconds"]


def test_jax_wins_a_tie(slicesim):
    scenario = ops(gather("a"), accelerator_type="v5p-128", mesh=mesh(a=16, b=4))
    jax, best = (slicesim.json("describe", "-", "--devices", scenario=placed(scenario, placement))
                 for placement in ("jax", "optimized"))
    assert best["mesh"]["devices"] == jax["mesh"]["devices"]


def test_the_search_steers_round_a_slow_link(slicesim):
    slow = {"kind": "slow_link", "from": [0, 0, 0], "to": [1, 0, 0], "factor": 0.1}
    for axis in ("a", "b", "c"):
        scenario = ops(gather(axis), accelerator_type="v5p-128", mesh=mesh(a=4, b=4, c=4))
        healthy = slicesim.json("run", "-", scenario=scenario)
        best = slicesim.json("run", "-", scenario=placed(scenario, "optimized") | {"faults": slow})
        assert best["total_seconds"] <= healthy["total_seconds"] * (1 + 1e-9)


def random_scenario(seed):
    pick = random.Random(seed)
    kind, devices = pick.choice([("v6e-32", 32), ("v5e-128", 128), ("v5p-32", 16), ("v4-128", 64),
                                 ("tpu7x-32", 32), ("v3-32", 32)])
    sizes = [1, 1, 1]
    while numpy.prod(sizes) < devices:
        sizes[pick.randrange(3)] *= 2
    dcn = pick.choice([[1, 1, 1], [2, 1, 1], [1, 2, 2]])
    listed = [{"op": pick.choice(["all_gather", "all_reduce", "all_to_all", "permute"]),
               "size": pick.choice(["64KiB", "64MiB"]), "over": axis,
               **pick.choice([{}, {"after": []}])} for axis in "abc"]
    return ops(*listed, slice={"accelerator_type": kind, "node_count": int(numpy.prod(dcn))},
               mesh=mesh(dcn, **dict(zip("abc", sizes))))


def devices_built_by(code, description):
    """Runs the printed Python on stand-ins for JAX's devices, and returns them by rank."""
    devices = [SimpleNamespace(slice_index=d["slice"], coords=[d["x"], d["y"], d["z"]],
                               core_on_chip=d["core"]) for d in description["mesh"]["devices"]]
    random.Random(0).shuffle(devices)
    jax = SimpleNamespace(devices=lambda: devices,
                          sharding=SimpleNamespace(Mesh=lambda array, names: array))
    names = {"jax": jax, "np": numpy}
    exec(code, names)
    return names["mesh"]


@pytest.mark.parametrize("seed", range(12))
def test_never_slower_than_jax_and_the_printed_order_gives_that_time(slicesim, seed):
    scenario = random_scenario(seed)
    best = slicesim.json("run", "-", scenario=placed(scenario, "optimized"))
    assert best["total_seconds"] <= slicesim.json("run", "-", scenario=scenario)["total_seconds"]

    built = devices_built_by(best["mesh"]["jax_code"],
                             slicesim.json("describe", "-", "--devices", scenario=scenario))
    assert list(built.shape) == [axis["size"] for axis in best["mesh"]["axes"]]
    first_slice = [built[at] for at in itertools.product(*map(range, scenario["mesh"]["ici"]))]
    assert {device.slice_index for device in first_slice} == {0}
    explicit = placed(scenario, "explicit",
                      devices=[[*device.coords, device.core_on_chip] for device in first_slice])
    assert slicesim.json("run", "-", scenario=explicit)["total_seconds"] == best["total_seconds"]


def test_the_text_has_the_device_order(slicesim):
    text = slicesim("run", "scenarios/optimized_placement.yaml").stdout
    assert "In JAX\n  order = [0, " in text


def test_a_sweep_names_maxtexts_flag_for_the_folded_mesh(slicesim):
    scenario = over({"mesh.placement": ["jax", "optimized"]},
                    ops(gather("tensor"), accelerator_type="v6e-256", mesh=mesh(fsdp=64, tensor=4)))
    result = slicesim.json("sweep", "-", scenario=scenario)
    assert result["rows"][0]["set"] == ["mesh.placement=optimized"]
    assert "custom_mesh=hybrid_ring_64x4" in result["best"]["maxtext_flags"]


def test_a_mesh_axis_that_winds_over_rows_does_as_well_as_raster(slicesim):
    scenario = {"slice": {"generation": "v5e", "topology": "4x6"}, "mesh": mesh(a=24),
                "workload": {"ops": [{"op": "permute", "size": "1GB", "shift": 3}]}}
    raster, best = (slicesim.json("run", "-", scenario=placed(scenario, placement))
                    for placement in ("raster", "optimized"))
    assert best["total_seconds"] <= raster["total_seconds"]


def test_a_placement_is_found_where_faults_stop_jaxs(slicesim):
    # The two columns of a 2x2 slice are cut apart, and JAX's groups of `a` are its diagonals.
    faults = [{"kind": "link_down", "from": [0, y], "to": [1, y]} for y in (0, 1)]
    scenario = ops(gather("a"), accelerator_type="v5e-4", mesh=mesh(a=2, b=2), faults=faults)
    slicesim("run", "-", scenario=scenario, code=3)
    best = slicesim.json("run", "-", scenario=placed(scenario, "optimized"))
    assert best["total_seconds"] == close_to(200e6 / 100e9 + 1e-6)
    assert "jax_placement_slower" in codes(best)
    scenario["workload"]["ops"] = [gather(["a", "b"])]
    slicesim("run", "-", scenario=placed(scenario, "optimized"), code=3)


def test_the_search_needs_a_workload(slicesim):
    error = slicesim("describe", "v5p-128", "--set=mesh.placement=optimized", code=2).stderr
    assert "add a workload" in error
