"""The tarball builds: into a wheel, which then works on its own."""

import re
import sys
from pathlib import Path


def test_a_wheel_built_from_the_tarball_works(run, make, root, device, tmp_path):
    tarball = root / make("dist").strip()
    run("tar", "--extract", "--file", tarball, "--directory", tmp_path)
    [source] = tmp_path.glob("gftune-*")
    assert not (source / "build").exists()
    assert "examples/multiply" in run("make", "--dry-run", "-C", source)

    run("make", "-C", source, "wheel", "BUILD=build", f"VENV={sys.prefix}", CFLAGS="-O0")
    [wheel] = source.glob("build/*manylinux*.whl")
    site = tmp_path / "site"
    run(sys.executable, "-m", "pip", "install", "--no-deps", "--no-index", "--target", site, wheel)
    assert (site / "gftune/py.typed").exists()
    [metadata] = site.glob("gftune-*/METADATA")
    assert "Requires-Dist: nvidia-cuda-nvrtc" in metadata.read_text()
    assert "License-Expression: MIT OR Apache-2.0" in metadata.read_text()
    assert len(list(metadata.parent.glob("licenses/LICENSE-*"))) == 2
    assert "License-Expression: MIT OR Apache-2.0" in metadata.read_text()
    for program in ("gftune", "libgftune.so"):
        found = re.findall(r"lib(?:lua|sqlite)\S* => (\S+)", run("ldd", site / "gftune" / program))
        assert [Path(each).is_relative_to(site) for each in found] == [True, True]

    alone = {"PYTHONPATH": str(site), "LD_LIBRARY_PATH": ""}
    assert "matches the CPU reference" in run(site / "bin/gftune", "doctor", **alone)
    script = (
        f"import gftune; print(gftune.Square(gftune.Context('{device}'), field='gf8')(b'\\3')[0])"
    )
    assert run(sys.executable, "-c", script, **alone) == "5\n"
