"""`import-maxtext --script`: each script is held to the plain command that it comes to."""
import subprocess

import pytest
import yaml

TRAIN = "python3 -m maxtext.trainers.pre_train.train src/maxtext/configs/base.yml"
STEP = "model_name=llama2-7b per_device_batch_size=2"
PLAIN = f"{TRAIN} {STEP} compile_topology=v5p-16"


@pytest.fixture
def script(slicesim, tmp_path):
    def run(text, *arguments, code=0, encoding="utf-8"):
        (tmp_path / "run.sh").write_bytes(text.encode(encoding))
        return slicesim("import-maxtext", "--script", tmp_path / "run.sh", *arguments, code=code)
    return run


@pytest.fixture(scope="module")
def expected(slicesim):
    return yaml.safe_load(slicesim("import-maxtext", *STEP.split(),
                                   "compile_topology=v5p-16").stdout)


def train_of(done):
    return yaml.safe_load(done.stdout)["workload"]["train"]


SCRIPTS = {
    "continuations": f"#!/bin/bash\nset -e\n{TRAIN} \\\n  {STEP} \\\n  compile_topology=v5p-16\n",
    "variables": f'B=2\nexport ARGS="model_name=llama2-7b \\\n per_device_batch_size=${{B}}"\n'
                 f"{TRAIN} $ARGS compile_topology=v5p-16",
    "defaults and sums": f': "${{CHIPS:=8}}"\n{TRAIN} {STEP} compile_topology=v5p-$((CHIPS * 2))',
    "an array": f'A=({STEP})\nA+=(compile_topology=v5p-16)\n{TRAIN} "${{A[@]}}"',
    "a function": f'go() {{\n  {TRAIN} {STEP} "$@"\n}}\ngo compile_topology=v5p-16',
    "a decided branch": f'B=8\nif [ -z "${{BIG:-}}" ]; then B=2; else B=4; fi\n'
                        f"{PLAIN} per_device_batch_size=$B",
    "case": f"S=b\ncase $S in\n  a) B=1;;\n  b|c) B=2;;\n  *) B=3;;\nesac\n"
            f"{PLAIN} per_device_batch_size=$B",
    "a notebook's cell": f"!{PLAIN}",
    "comments and echoes": f'# {TRAIN} model_name=gemma-2b\necho "{TRAIN} model_name=gemma-7b"\n'
                           f"{PLAIN}  # per_device_batch_size=8",
    "redirections": f"nohup {PLAIN} 2>&1 | tee train.log &",
    "what is not needed": f"{PLAIN} run_name=$(date +%s) base_output_directory=gs://<bucket>/$WHO",
    "the environment": f"export M_PER_DEVICE_BATCH_SIZE=2\n"
                       f"{TRAIN} model_name=llama2-7b compile_topology=v5p-16",
    "a conversion first": f"python3 -m maxtext.checkpoint_conversion.to_maxtext base.yml "
                          f"model_name=llama2-7b\n{PLAIN}",
    "xpk": f'xpk workload create --tpu-type v5p-16 --num-slices=1 \\\n'
           f'  --command="set -e && pip install -e . && {TRAIN} {STEP}"',
    "a larger cluster": f'xpk cluster create --tpu-type=v5p-16 --num-slices=8\n'
                        f'xpk workload create --tpu-type=v5p-16 --command "{TRAIN} {STEP}"',
    "a cluster that is not used": f"xpk cluster create --tpu-type=v5p-32 --num-slices=8\n{PLAIN}",
    "gcloud": f"gcloud compute tpus tpu-vm create mine --accelerator-type=v5p-16\n"
              f"gcloud compute tpus tpu-vm ssh mine --worker=all --command='cd m; {TRAIN} {STEP}'",
    "a here-document": f"B=2\nssh host bash <<END\n{PLAIN} per_device_batch_size=$B\nEND\n",
    "a manifest": yaml.safe_dump({"apiVersion": "batch/v1", "spec": {
        "nodeSelector": {"cloud.google.com/gke-tpu-accelerator": "tpu-v5p-slice",
                         "cloud.google.com/gke-tpu-topology": "2x2x2"},
        "containers": [{"command": ["bash", "-c", f"{TRAIN} {STEP}"]}]}}),
    "a manifest with its shape in an annotation": yaml.safe_dump({
        "apiVersion": "batch/v1",
        "metadata": {"annotations": {"cloud.google.com/gke-tpu-slice-topology": "2x2x2"}},
        "spec": {"nodeSelector": {"cloud.google.com/gke-tpu-accelerator": "tpu-v5p-slice"},
                 "containers": [{"command": TRAIN.split(), "args": STEP.split()}]}}),
}


@pytest.mark.parametrize("name", SCRIPTS)
def test_a_script_gives_the_scenario_of_its_command(script, expected, name):
    scenario = yaml.safe_load(script(SCRIPTS[name]).stdout)
    assert scenario["slice"]["accelerator_type"] in ("v5p-16", "v5p-2x2x2")
    assert (scenario["mesh"], scenario["workload"]) == (expected["mesh"], expected["workload"])


@pytest.mark.parametrize("before", [
    "B=2; f() { local B=8; }; f",
    "B=2; f() { declare B; B=8; }; f",
    "B=8; f() { declare -g B=2; }; f",
    "B=8; f() { local B; C=${B:-2}; }; f; B=$C",
    "B=2; (cd /; B=8)",
    "B=8; (case a in a) B=4;; esac); B=2",
    "f() { if [ $1 = small ]; then B=2; return; fi; B=8; }; f small",
    "f() { if [ $1 = small ]; then B=8; return; fi; B=2; }; f large",
    "f() { shift 2; B=$1; }; f 8 4 2",
    "set -- 2 4; B=${1:-8}",
    "B=8; true | true; { B=2; } 2>&1 || true",
    "B=8; if true; then B=2; fi && true | true",
    "A=1; B=$((A + 1)); C=$((B == 2 || B <= 1))",
])
def test_a_variable_has_the_value_that_bash_gives_it(script, before):
    bash = subprocess.run(["bash", "-c", f"{before}\necho $B"], capture_output=True, check=True)
    done = script(f"{before}\n{PLAIN} per_device_batch_size=$B")
    assert train_of(done)["per_device_batch"] == int(bash.stdout)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_script_saved_on_windows_gives_the_same_scenario(script, expected, encoding):
    done = script(SCRIPTS["continuations"].replace("\n", "\r\n"), encoding=encoding)
    assert yaml.safe_load(done.stdout) == expected


def test_nothing_in_a_script_is_executed(script, tmp_path):
    (tmp_path / "other.sh").write_text(f"touch {tmp_path}/sourced\n")
    script(f"touch {tmp_path}/command\nA=$(touch {tmp_path}/dollar)\nB=`touch {tmp_path}/tick`\n"
           f"echo > {tmp_path}/redirected\neval 'touch {tmp_path}/evaluated'\n"
           f"source {tmp_path}/other.sh\nbash -c 'touch {tmp_path}/inner; {PLAIN}'\n")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["other.sh", "run.sh"]


@pytest.mark.parametrize("before, words", [
    ("", "$BATCH, which the script does not set"),
    ("BATCH=$(cat batch.txt)", "cat"),
    ("read BATCH", "BATCH"),
    ("BATCH=1; printf -v BATCH %d 8", "BATCH"),
    ("BATCH=1; ((++BATCH))", "BATCH"),
    ("BATCH=1; : $((BATCH+=1))", "BATCH"),
    ("BATCH=1; A=$((2 * BATCH++))", "BATCH"),
    ("A=4; BATCH=$((--A))", "$A"),
    ("BATCH=1; ((A = 1, BATCH <<= 1))", "BATCH"),
    ("BATCH=1; true | BATCH=8", "BATCH"),
    ("BATCH=1; f() { BATCH=8; }; f | cat", "BATCH"),
    ("BATCH=1; true | { BATCH=8; }", "BATCH"),
    ("BATCH=1; { if true; then BATCH=8; fi; } 2>&1 | cat", "BATCH"),
    ("BATCH=1; BATCH=8 &", "BATCH"),
    ("BATCH=(1 2); BATCH[0]=8", "BATCH"),
    ("declare -i BATCH=2; BATCH+=2", "BATCH"),
    ("f() { BATCH=1; if grep -q a b; then return; fi; BATCH=8; }; f", "BATCH"),
    ("for BATCH in 1 2; do true; done", "BATCH"),
    ("BATCH=1; if grep -q big size.txt; then BATCH=8; fi", "BATCH"),
    ("BATCH=<your-batch>", "your-batch"),
])
def test_a_value_that_is_needed_and_open_is_named_and_can_be_given(script, before, words):
    text = f"{before}\n{PLAIN} per_device_batch_size=$BATCH"
    error = script(text, code=2).stderr
    assert "run.sh:2" in error and "per_device_batch_size" in error and words in error
    assert train_of(script(text, "per_device_batch_size=4"))["per_device_batch"] == 4


def test_a_script_sees_the_environment(script, monkeypatch):
    monkeypatch.setenv("BATCH", "4")
    assert train_of(script(f"{PLAIN} per_device_batch_size=${{BATCH:-1}}"))["per_device_batch"] == 4


@pytest.mark.parametrize("text, words", [
    ("pip install maxtext\n", "no command in this script starts MaxText"),
    (f"{PLAIN}\n{PLAIN} max_target_length=512\n", "run.sh:2"),
    (f'{PLAIN} run_name="open\n', "run.sh:1"),
    (f"{PLAIN} $MORE\n", "$MORE"),
    ('xpk workload create --command "$(cat command.txt)"\n', "spell out the --command"),
    ("python3 -m maxtext.inference.decode base.yml model_name=llama2-7b\n", "not a training step"),
    ("python3 -m benchmarks.benchmark_runner xpk --model_name=mine\n", "not built in"),
    (f"{PLAIN} \\ \n  max_target_length=512\n", "remove the space after it"),
    (f"{PLAIN} \\\n\u00a0\u00a0max_target_length=512\n", "did you mean max_target_length?"),
    (f"{PLAIN} --max_target_length=512\n", "did you mean max_target_length?"),
    (f"```sh\n{PLAIN}\n```\n", "Markdown code fence"),
    ("A=xx\n" + "A=$A$A\n" * 40 + PLAIN, "to fix"),
])
def test_refusals(script, text, words):
    assert words in script(text, code=2).stderr


@pytest.mark.parametrize("text, words", [
    (f"{PLAIN}\n  max_target_length=512\n", "run.sh:2: from max_target_length on"),
    (f"{PLAIN} \\\n  # steps=5 \\\n  max_target_length=512\n", "run.sh:3: from max_target_length"),
    (f"source env.sh\n{PLAIN} max_target_length=${{LENGTH:-2048}}\n", '"env.sh" is not read'),
])
def test_settings_that_may_have_been_missed_are_warned_of(script, expected, text, words):
    done = script(text)
    assert words in done.stderr
    assert yaml.safe_load(done.stdout) == expected


def test_a_benchmark_of_the_recipes_is_known_by_its_name(script):
    done = script("python3 -m benchmarks.benchmark_runner xpk --device_type=v6e-8 --num_slices=2 "
                  '--model_name="mistral_7b"')
    assert yaml.safe_load(done.stdout)["slice"] == {"accelerator_type": "v6e-8", "node_count": 2}
    assert (train_of(done)["model"], train_of(done)["per_device_batch"]) == ("mistral-7b", 6)


@pytest.mark.parametrize("text, tuned, words", [
    (PLAIN, False, "the default kernel tiles and no XLA flags"),
    (f"{PLAIN} sa_block_q=512", False, "the default kernel tiles"),
    (f"{PLAIN} sa_block_q=2048", True, "its own kernel tiles"),
    (f"export LIBTPU_INIT_ARGS=--xla_tpu_scoped_vmem_limit_kib=65536\n{PLAIN}", True,
     "and XLA flags"),
    (f"export LIBTPU_INIT_ARGS=--xla_dump_to=dump\n{PLAIN}", False, "no XLA flags"),
])
def test_tuned_follows_from_tiles_and_flags_and_the_import_says_so(script, text, tuned, words):
    done = script(text)
    assert train_of(done)["tuned"] is tuned
    assert words in done.stderr


def test_a_trainer_runs_on_the_launchers_machine(script):
    text = f'xpk workload create --tpu-type=v5p-128 --num-slices=2 --command "{PLAIN}"'
    done = script(text)
    assert yaml.safe_load(done.stdout)["slice"] == {"accelerator_type": "v5p-128", "node_count": 2}
    assert 'compile_topology is "v5p-16", but the launcher asks for "v5p-128"' in done.stderr
    asked = script(text, "compile_topology=v5p-32")
    assert yaml.safe_load(asked.stdout)["slice"]["accelerator_type"] == "v5p-32"
    assert "launcher" not in asked.stderr + script(text.replace("128", "2x2x2")).stderr


@pytest.mark.parametrize("text, warning", [
    (f'xpk workload create --env-file env.txt --command "{PLAIN}"', '"env.txt" is not read'),
    (f"sed -i 's/a/b/' configs/base.yml\n{PLAIN}", 'changes "configs/base.yml"'),
    (f"echo 'remat_policy: none' >> base.yml\n{PLAIN}", 'changes "base.yml"'),
    (f"cp mine.yml base.yml\n{PLAIN}", 'changes "base.yml"'),
    ("gcloud compute tpus tpu-vm create a --accelerator-type=v5p-8; "
     f"gcloud compute tpus tpu-vm create b --accelerator-type=v5p-16\n{PLAIN}", "second machine")])
def test_what_may_change_the_step_unseen_is_named(script, text, warning):
    assert any("run.sh:1: " in line and warning in line
               for line in script(text).stderr.splitlines())


def test_reading_a_config_is_no_change(script):
    assert "changes \"" not in script(f"sed -n 1p base.yml; cp base.yml /tmp\n{PLAIN}").stderr
