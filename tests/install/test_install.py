"""`make install`, and programs built against what it installs."""

import re
import shutil
import sys

import pytest


@pytest.fixture(scope="module")
def prefix(make, tmp_path_factory):
    stage = tmp_path_factory.mktemp("stage")
    make("install", f"DESTDIR={stage}", "PREFIX=/opt/gftune")
    yield stage / "opt/gftune"
    shutil.rmtree(stage)


@pytest.fixture(scope="module")
def flags(run, prefix):
    place = {
        "PKG_CONFIG_PATH": str(prefix / "lib/pkgconfig"),
        "PKG_CONFIG_SYSROOT_DIR": str(prefix.parents[1]),
    }
    return lambda *more: run("pkg-config", "--cflags", "--libs", *more, "gftune", **place).split()


def test_a_program_links_to_the_shared_library(run, root, prefix, flags, device, tmp_path):
    program = tmp_path / "multiply"
    run("cc", root / "examples/multiply.c", *flags(), "-o", program)
    assert "[libgftune.so.0]" in run("readelf", "--dynamic", program)
    assert "4096 of 4096" in run(program, device, LD_LIBRARY_PATH=str(prefix / "lib"))


def test_a_program_links_to_the_archive(run, root, flags, device, tmp_path):
    program = tmp_path / "multiply"
    static = [flag.replace("-lgftune", "-l:libgftune.a") for flag in flags("--static")]
    run("cc", root / "examples/multiply.c", *static, "-o", program)
    assert "libgftune" not in run("readelf", "--dynamic", program)
    assert "4096 of 4096" in run(program, device)


@pytest.mark.parametrize(
    ("compiler", "suffix", "standard"), [("cc", "c", "c11"), ("c++", "cpp", "c++11")]
)
def test_the_header_is_strict_c_and_cpp(run, prefix, flags, tmp_path, compiler, suffix, standard):
    source = tmp_path / f"version.{suffix}"
    source.write_text("""
        #include <gftune.h>
        #include <stdio.h>
        int main(void) {
          gft_context_options context = GFT_CONTEXT_OPTIONS;
          gft_plan_options plan = GFT_PLAN_OPTIONS;
          gft_pipeline_options pipeline = GFT_PIPELINE_OPTIONS;
          printf("gftune %s\\n", gft_version());
          return context.device || plan.struct_size != sizeof plan || pipeline.chunk_bytes;
        }
    """)
    strict = [f"-std={standard}", "-pedantic", "-Wall", "-Wextra", "-Werror"]
    run(compiler, *strict, source, *flags(), "-o", tmp_path / "version")
    printed = run(tmp_path / "version", LD_LIBRARY_PATH=str(prefix / "lib"))
    assert printed == run(prefix / "bin/gftune", "--version")


@pytest.mark.parametrize(("suffix", "table"), [("so", "--dynamic"), ("a", "--extern-only")])
@pytest.mark.parametrize(
    ("library", "pattern"), [("gftune", "gftune/*.h"), ("gftune-flock", "gftune_flock.h")]
)
def test_exactly_the_headers_functions_are_exported(run, prefix, library, pattern, suffix, table):
    headers = "".join(path.read_text() for path in (prefix / "include").glob(pattern))
    declared = set(re.findall(r"\nGFT_API [^(]*\b(gft_\w+)\(", headers))
    listing = run("nm", table, "--defined-only", prefix / f"lib/lib{library}.{suffix}")
    assert set(re.findall(r"^[0-9a-f]+ \w (\S+)$", listing, re.M)) == declared


@pytest.mark.parametrize("library", ["libgftune.so", "libgftune-flock.so"])
def test_no_function_crashes_on_the_null_that_a_failed_create_leaves(run, prefix, library):
    path = prefix / "lib" / library
    names = re.findall(r" T (gft_\w+)", run("nm", "--dynamic", path))
    calls = """if True:
        import ctypes, sys
        for name in sys.argv[2:]:
            print(name, flush=True)
            getattr(ctypes.CDLL(sys.argv[1]), name)(*16 * [None])
    """
    assert run(sys.executable, "-c", calls, path, *names).split() == names != []


@pytest.mark.parametrize(("compiler", "static"), [("cc", False), ("cc", True), ("c++", False)])
def test_a_program_links_to_the_flock_library(run, prefix, flags, tmp_path, compiler, static):
    source = tmp_path / "verify.c"
    source.write_text("""
        #include <gftune_flock.h>
        int main(void) {
          gft_flock_statement_options options = GFT_FLOCK_STATEMENT_OPTIONS;
          options.circuit = "sha256";
          options.log_bits = 22;
          gft_flock_statement *statement;
          return gft_flock_statement_create(&statement, &options, NULL) != GFT_OK ||
                 gft_flock_verify(statement, "FLOCK", 5, NULL) != GFT_ERROR_VERIFICATION;
        }
    """)
    words = flags("gftune-flock", *["--static"] * static)
    if static:
        words = [re.sub(r"^-l(gftune.*)", r"-l:lib\1.a", word) for word in words]
    run(compiler, "-pedantic", "-Wall", "-Werror", source, *words, "-o", tmp_path / "verify")
    run(tmp_path / "verify", LD_LIBRARY_PATH="" if static else str(prefix / "lib"))
    assert "verify" in run(prefix / "bin/gftune-flock", "--help")


def test_a_cuda_program_shares_its_stream_and_memory(run, root, prefix, flags, device, tmp_path):
    if shutil.which("nvcc") is None:
        pytest.skip("needs nvcc")
    run("nvcc", root / "examples/cuda_graph.cu", *flags(), "-o", tmp_path / "cuda_graph")
    if device != "host":
        assert run(tmp_path / "cuda_graph", LD_LIBRARY_PATH=str(prefix / "lib")).count("==") == 3


def test_the_man_page_has_every_flag_of_the_help(run, prefix):
    page = (prefix / "share/man/man1/gftune.1").read_text().replace("\\-", "-")
    command = prefix / "bin/gftune"
    names = re.findall(r"^  (\w+)  ", run(command, "--help"), re.M)
    assert {"doctor", "tune", "run", "db"} <= set(names)
    for words in [*([name] for name in names), ["run", "ghash"], ["run", "merkle"]]:
        assert f"gftune {' '.join(words)} " in page
        for flag in re.findall(r"^  (?:-o, )?(--[\w-]+)", run(command, *words, "--help"), re.M):
            assert flag in page


def test_a_fetched_nvrtc_is_installed_and_found(run, build, prefix):
    if not (build / "nvrtc").is_dir():
        pytest.skip("NVRTC was found, not fetched")
    report = run(prefix / "bin/gftune", "doctor", GFTUNE_NVRTC="", LD_LIBRARY_PATH="")
    assert str(prefix / "lib/gftune") in report


def test_uninstall_leaves_no_file(make, tmp_path):
    places = (f"DESTDIR={tmp_path}/with space", "PREFIX=/usr", "LIBDIR=/usr/lib64")
    make("install", *places)
    assert (tmp_path / "with space/usr/lib64/libgftune.so").exists()
    make("uninstall", *places)
    assert [path for path in tmp_path.rglob("*") if not path.is_dir()] == []
