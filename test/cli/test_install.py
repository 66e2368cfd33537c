"""`cmake --install` and the Debian package, from the build that the other tests use."""
import re
import subprocess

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


def test_results_and_the_python_package_carry_the_same_version(slicesim):
    version = slicesim.json("describe", "v5p-8")["slicesim_version"]
    assert re.fullmatch(r"\d+\.\d+\.\d+", version)
    assert slicesim("--version").stdout == f"slicesim {version}\n"
    assert f'version = "{version}"' in (ROOT / "python/pyproject.toml").read_text()
