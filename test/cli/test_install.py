"""`cmake --install`, the Debian package and the wheel, from the build that the other tests use."""
import os
import re
import subprocess
import sys

from conftest import PROGRAM, ROOT


def output_of(*command, cwd=None):
    return subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.PIPE, text=True).stdout


def check_tree(prefix, slicesim):
    files = [path.relative_to(prefix) for path in prefix.rglob("*") if path.is_file()]
    assert {path.parts[:2] for path in files} == {("bin", "slicesim"), ("share", "slicesim")}
    assert not {path.suffix for path in files} & {".h", ".a", ".pyc"}
    shared = prefix / "share/slicesim"
    assert (shared / "proto/scenario.schema.json").is_file()
    assert (shared / "docs/scenarios.md").is_file()
    for name in ("multislice_all_reduce.yaml", "compiled_train_step.yaml"):
        printed = output_of(prefix / "bin/slicesim", "run", shared / "scenarios" / name, cwd="/")
        assert printed == slicesim("run", f"scenarios/{name}").stdout


def test_the_installed_program_runs_the_installed_examples(slicesim, tmp_path):
    output_of("cmake", "--install", PROGRAM.parent, "--prefix", tmp_path)
    check_tree(tmp_path, slicesim)


def test_the_package_holds_the_same_and_depends_on_its_libraries(slicesim, tmp_path):
    output_of("cpack", "--config", PROGRAM.parent / "CPackConfig.cmake", "-B", tmp_path)
    [package] = tmp_path.glob("slicesim_*.deb")
    version, depends = (output_of("dpkg-deb", "--field", package, name)
                        for name in ("Version", "Depends"))
    assert slicesim("--version").stdout == f"slicesim {version}"
    for library in ("libabsl", "libprotobuf", "libsimgrid", "libyaml-cpp"):
        assert library in depends
    assert "-dev" not in depends
    output_of("dpkg-deb", "--extract", package, tmp_path / "root")
    check_tree(tmp_path / "root/usr", slicesim)


def test_the_wheel_runs_with_its_own_libraries(slicesim, tmp_path):
    output_of("env", "AUDITWHEEL_ZIP_COMPRESSION_LEVEL=0",
              ROOT / "scripts/wheel", PROGRAM, tmp_path)
    [wheel] = tmp_path.glob("slicesim-*-py3-none-manylinux_*.whl")
    site = tmp_path / "site"
    output_of(sys.executable, "-m", "pip", "install", "--no-index", "--target", site, wheel)

    libraries = re.findall(r"(\S+) => (\S+)", output_of("ldd", site / "slicesim/bin/slicesim"))
    assert {name.split(".")[0] for name, path in libraries if not path.startswith(str(site))} <= {
        "libc", "libgcc_s", "libm", "libstdc++", "libz"}

    def in_site(*command):
        return output_of("env", "-i", f"PYTHONPATH={site}", *command, cwd=ROOT)

    scenario = "scenarios/multislice_all_reduce.yaml"
    assert in_site(site / "bin/slicesim", "run", scenario) == slicesim("run", scenario).stdout
    # With nothing on the PATH, alone and through an executor.
    assert in_site(sys.executable, "-c", """
import concurrent.futures, slicesim
study = {"slice": {"accelerator_type": "v5p-8"},
         "workload": {"ops": {"op": "compute", "time": "2s"}}}
print(slicesim.run(study)["total_seconds"])
study["sweep"] = {"vary": {"workload.repeat": [3]}}
rows = slicesim.sweep(study, executor=concurrent.futures.ThreadPoolExecutor(), shards=1)
print(rows[0]["total_seconds"])""").split() == ["2", "6"]


def test_pip_names_the_build_packages_that_are_missing(tmp_path):
    (tmp_path / "dpkg-query").write_text(
        '#!/bin/sh\ncase "$*" in *simgrid*|*yaml*) exit 1;; esac\nprintf installed\n')
    (tmp_path / "dpkg-query").chmod(0o755)
    done = subprocess.run(["cmake", "-S", ROOT / "cmake/wheel", "-B", tmp_path / "build"],
                          env={"PATH": f"{tmp_path}:{os.environ['PATH']}"}, capture_output=True,
                          text=True)
    assert done.returncode != 0
    assert "sudo apt install libsimgrid-dev libyaml-cpp-dev\n" in done.stderr


def test_results_and_the_python_package_carry_the_same_version(slicesim):
    version = slicesim.json("describe", "v5p-8")["slicesim_version"]
    assert re.fullmatch(r"\d+\.\d+\.\d+", version)
    assert slicesim("--version").stdout == f"slicesim {version}\n"
    for project in ("pyproject.toml", "python/pyproject.toml"):
        assert f'version = "{version}"' in (ROOT / project).read_text()
