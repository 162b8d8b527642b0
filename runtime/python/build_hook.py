"""Builds the library and the command with make, and puts them in the wheel."""

import os
import shutil
import subprocess
import sysconfig
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# `make wheel` has auditwheel add Lua and SQLite, and Lua's licence must go with it.
LUA_LICENCE = Path("/usr/share/doc/liblua5.4-0/copyright")


class NativeParts(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self.folder = Path(tempfile.mkdtemp(prefix="gftune-wheel-"))
        parts = {name: self.folder / name for name in ("gftune", "libgftune.so")}
        self.make("check-packages")
        self.make(*map(str, parts.values()))
        if LUA_LICENCE.exists():
            parts["LUA-LICENCE"] = LUA_LICENCE

        for name, path in parts.items():
            build_data["force_include"][str(path.resolve())] = f"gftune/{name}"
        build_data["pure_python"] = False
        build_data["tag"] = "py3-none-" + sysconfig.get_platform().replace("-", "_")

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        shutil.rmtree(self.folder)

    def make(self, *targets: str) -> None:
        settings = [f"BUILD={self.folder}", "LDFLAGS=-s"]
        command = ["make", "--silent", f"-j{os.cpu_count() or 1}", *settings, *targets]
        subprocess.run(command, cwd=self.root, env=os.environ | {"MAKEFLAGS": ""}, check=True)
