"""Builds parse into the wheel, for the platform that GOOS and GOARCH name."""

import os
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

VERSION = os.environ.get("ARCLINE_VERSION", "0.0.0")

# The Linux binary is static, so any C library will do. Go 1.26 needs macOS 12.
PLATFORMS = {
    ("linux", "amd64"): "manylinux2014_x86_64.musllinux_1_1_x86_64",
    ("linux", "arm64"): "manylinux2014_aarch64.musllinux_1_1_aarch64",
    ("darwin", "amd64"): "macosx_12_0_x86_64",
    ("darwin", "arm64"): "macosx_12_0_arm64",
    ("windows", "amd64"): "win_amd64",
    ("windows", "arm64"): "win_arm64",
}


class ParseHook(BuildHookInterface):  # type: ignore[misc]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root).resolve().parent

        def run(*command: str) -> list[str]:
            env = os.environ | {"CGO_ENABLED": "0"}
            out = subprocess.check_output(command, cwd=root, env=env, encoding="utf-8")
            return out.splitlines()

        system, processor = run("go", "env", "GOOS", "GOARCH")
        if (system, processor) not in PLATFORMS:
            raise ValueError(f"there is no wheel for {system}/{processor}")
        self.staging = tempfile.TemporaryDirectory()
        staged = Path(self.staging.name)
        programs = f"{staged / 'bin'}{os.sep}"
        run("go", "build", "-trimpath", "-ldflags=-s -w", "-o", programs, "./cmd/parse")
        run("bash", ".ci/licences", (staged / "licences").as_posix())

        # docs/languages.md credits the language detector's data.
        notices = [root / "LICENSE", root / "docs/languages.md"]
        own = "{{if and .Module .Module.Main}}{{.Dir}}{{end}}"
        for package in run("go", "list", "-deps", "-f", own, "./cmd/parse"):
            for pattern in ("MODEL_CARD.md", "*_LICENCE"):
                notices += Path(package).resolve().glob(pattern)
        files = {str(staged): "arcline"}
        for path in notices:
            files[str(path)] = f"arcline/licences/{path.relative_to(root).as_posix()}"
        build_data["force_include"].update(files)
        build_data["tag"] = f"py3-none-{PLATFORMS[system, processor]}"
        build_data["pure_python"] = False

    def finalize(self, version: str, build_data: dict[str, Any], path: str) -> None:
        self.staging.cleanup()
