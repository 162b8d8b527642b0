"""What the tests of gftune-flock share."""

import os
import subprocess

import pytest


@pytest.fixture
def flock(build, tmp_path):
    """Runs the command in an empty home folder, and checks its exit status."""

    def flock(status, *words, stdin=b""):
        home = {"HOME": str(tmp_path), "XDG_DATA_HOME": "", "GFTUNE_DB": str(tmp_path / "tuned.db")}
        result = subprocess.run(
            [build / "gftune-flock", *map(str, words)],
            cwd=tmp_path,
            env=os.environ | home,
            input=stdin,
            capture_output=True,
        )
        assert result.returncode == status, result.stderr
        return result

    return flock


@pytest.fixture
def flocks_proof(root):
    """flock's own proof of 129 BLAKE3 instances from seed 1, at m = 22."""
    vectors = root / os.environ.get("GFTUNE_VECTORS", "../shared/vectors")
    path = vectors / "../flock/vectors/flock_blake3_m22.proof"
    if not path.exists():
        pytest.skip("the vectors in ../shared are not there")
    return path
