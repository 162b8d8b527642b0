"""`gftune-flock prove`, `bench` and `tune`."""

import json
import os
import shutil
import subprocess

import pytest

STATEMENT = ["--circuit", "blake3", "--log-bits", "22"]
SEEDED = [*STATEMENT, "--seed", "1", "--count", "129"]


def test_the_proof_is_flocks_and_replaces_what_a_link_names(flock, flocks_proof, device, tmp_path):
    (tmp_path / "old").write_text("old")
    (tmp_path / "old").chmod(0o640)
    (tmp_path / "link").symlink_to("old")
    flock(0, "prove", *SEEDED, "--device", device, "-o", "link")
    assert (tmp_path / "old").read_bytes() == flocks_proof.read_bytes()
    assert (tmp_path / "old").stat().st_mode & 0o777 == 0o640
    assert list(tmp_path.glob(".gftune*")) == []


@pytest.mark.parametrize(
    ("status", "words", "part"),
    [
        (2, ["--seed", "1"], "needs -o"),
        (2, ["-o", "old"], "needs --inputs"),
        (2, ["--count", "257", "-o", "old"], "at most 256"),
        (2, ["--inputs", "inputs", "--count", "1", "-o", "old"], "one of --inputs"),
        (2, ["--inputs", "inputs", "-o", "./inputs"], "would replace inputs"),
        (2, ["--inputs", "inputs", "-o", "alias"], "would replace inputs"),
        (2, ["--seed", "1", "--db", "old", "-o", "old"], "would replace old"),
        (2, ["--seed", "1", "-o", "default.db"], "would replace the database"),
        (2, ["--witness", "inputs", "-o", "old"], "too short"),
        (1, ["--inputs", "none", "-o", "old"], "No such file"),
        (1, ["--seed", "1", "-o", "none/proof"], "No such file"),
        (1, ["--seed", "1", "-o", "."], "directory"),
    ],
)
def test_a_refusal_leaves_every_file_as_it_was(flock, tmp_path, status, words, part):
    (tmp_path / "old").write_text("old")
    (tmp_path / "default.db").write_text("SQLite format 3\0")
    (tmp_path / "inputs").write_bytes(bytes(112))
    os.link(tmp_path / "inputs", tmp_path / "alias")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    assert part in flock(status, "prove", *STATEMENT, *words).stderr.decode()
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_inputs_that_look_like_text_get_a_note(flock, tmp_path):
    (tmp_path / "inputs").write_text(bytes(range(112)).hex())
    words = ["--inputs", "inputs", "--device", "none", "-o", "proof"]
    assert b"looks like hexadecimal text" in flock(2, "prove", *STATEMENT, *words).stderr


def test_bench_reports_the_stages_the_total_and_the_memory(flock, device):
    output = flock(0, "bench", *SEEDED, "--device", device, "--runs", "1", "--json").stdout
    report = json.loads(output)
    assert (report["instances"], report["runs"], report["proof_bytes"]) == (129, 1, 272363)
    assert report["device_bytes"] > 2**19
    assert report["seconds"] > 0
    assert "lincheck" in [stage["name"] for stage in report["stages"] if stage["seconds"] > 0]


def test_tune_calls_the_gftune_beside_it_for_each_plan(build, tmp_path):
    command = [shutil.copy(build / "gftune-flock", tmp_path), "tune", *STATEMENT, "--db", "a $b"]
    result = subprocess.run(command, env={"PATH": str(tmp_path)}, capture_output=True, text=True)
    assert result.returncode == 1
    assert "or on PATH" in result.stderr

    (tmp_path / "gftune").write_text('#!/bin/sh\nprintf "%s|" "$@"\necho\n')
    (tmp_path / "gftune").chmod(0o755)
    calls = subprocess.check_output(command, env={"PATH": ""}, text=True).splitlines()
    assert all(call.startswith("tune|") and call.endswith("|--db=a $b|") for call in calls)
    assert any(call.startswith("tune|commit|") and "|--lanes=64|" in call for call in calls)


def test_an_imitated_bench_adds_up_the_plans(build, flock, tmp_path):
    bench = ["bench", *STATEMENT, "--imitate", "RTX 5090"]
    flock(2, *bench, "--runs", "3")
    command = [shutil.copy(build / "gftune-flock", tmp_path), *bench]
    flags = ["--size=64", "--device=host", "--imitate=5090", "--json", "--db", tmp_path / "db"]
    answer = subprocess.check_output([build / "gftune", "bench", "mul", *flags])
    (tmp_path / "answer").write_bytes(answer)
    (tmp_path / "gftune").write_text(
        '#!/bin/sh\ncase "$*" in "bench "*" --imitate=RTX 5090 --json") cat "${0%/*}/answer";; esac'
    )
    (tmp_path / "gftune").chmod(0o755)
    own, hoppers = json.loads(answer)["cases"][0]["variants"]
    sums = json.loads(subprocess.check_output([*command, "--json"]))
    assert hoppers["label"] == "Hopper's choice"
    assert sums["plans"] > 20
    for name, row in ("seconds", own), ("seconds_with_hoppers_choice", hoppers):
        assert sums[f"estimated_{name}"] == pytest.approx(sums["plans"] * row["seconds"], abs=1e-8)
    assert "Estimates from an imitation" in subprocess.check_output(command, text=True)

    (tmp_path / "answer").write_text("{}")
    assert "no estimate" in subprocess.run(command, capture_output=True, text=True).stderr
