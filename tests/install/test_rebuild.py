"""An incremental build gives what a clean one would. A tiny program stands in for the real one."""

import re
import shutil

import pytest

SOURCES = {
    "base/extra.c": 'const char EXTRA[] = "an extra source";',
    "templates/extra/extra.cu": "an extra template",
    "tuner/main.c": "int main(void) { return 0; }",
}


@pytest.fixture
def project(root, tmp_path):
    folder = tmp_path / "with space"
    for name in ("mk", "runtime/include"):
        shutil.copytree(root / name, folder / name)
    for name, text in SOURCES.items():
        (folder / name).parent.mkdir(parents=True)
        (folder / name).write_text(text)
    for name in ("Makefile", "base/embedded.h", "gen/comments.lua"):
        (folder / name).parent.mkdir(exist_ok=True)
        shutil.copy(root / name, folder / name)
    return folder


@pytest.fixture
def rebuild(run, project):
    def rebuild():
        run("make", "-C", project, "BUILD=build", "build/gftune")
        run("make", "-C", project, "BUILD=build", "build/gftune", "--question")
        return (project / "build/gftune").read_bytes()

    return rebuild


def test_a_deleted_file_leaves_the_program(project, rebuild):
    program = rebuild()
    assert b"an extra source" in program and b"an extra template" in program
    (project / "base/extra.c").unlink()
    assert b"an extra source" not in rebuild()
    shutil.rmtree(project / "templates/extra")
    assert b"an extra template" not in rebuild()


def test_a_removed_object_is_made_again(project, rebuild):
    rebuild()
    removed = project / "build/objects/base/extra.o"
    removed.unlink()
    rebuild()
    assert removed.exists()


def test_only_a_change_of_code_changes_a_recipe(project, rebuild):
    def recipe_with(lua, kernel):
        (project / "templates/extra/extra.lua").write_text(lua)
        (project / "templates/extra/extra.cu").write_text(kernel)
        rebuild()
        [recipe] = re.findall(r'"[0-9a-f]{64}"', (project / "build/embedded.c").read_text())
        return recipe

    lua = 'return "templates/extra/extra.cu"\n'
    first = recipe_with(lua, "int a;\n")
    generator = project / "gen/comments.lua"
    generator.write_text("-- A remark.\n" + generator.read_text())
    assert recipe_with("--- A remark.\n" + lua, "/* A remark. */\nint a; // More.\n") == first
    assert recipe_with(lua, "int b;\n") != first


def test_the_explorer_is_in_the_command_alone(build):
    assert b"tuner/explore/page.css" in (build / "gftune").read_bytes()
    assert b"tuner/explore/" not in (build / "libgftune.so").read_bytes()
