"""How arrays go in and come out, and what is refused."""

import copy
import gc
from concurrent.futures import ThreadPoolExecutor

import numpy
import pytest

import gftune


def words(*shape):
    return numpy.random.default_rng(1).integers(0, 2**63, shape, numpy.int64)


def test_results_keep_the_type_and_the_layout(context):
    assert gftune.Square(context)(words(3, 4, 2)).shape == (3, 4, 2)
    dot = gftune.Dot(context)
    assert dot(words(5, 2), words(5, 2)).shape == (1, 2)
    with pytest.warns(gftune.InputWarning):
        assert dot(words(10), words(10)).shape == (2,)
        assert dot(words(10), words(10)).dtype == numpy.int64
        assert gftune.Dot(context, field="gf8")(words(3), words(3)).dtype == numpy.uint8


def test_bad_arrays_are_refused(context):
    mul = gftune.Mul(context)
    a = words(4, 2)
    with pytest.raises(gftune.Error, match="equal length"):
        mul(a, a[1:])
    with pytest.raises(gftune.Error, match="whole number of elements"):
        mul(words(3), words(3))
    with pytest.raises(gftune.Error, match="not contiguous"):
        mul(a[::2], a[::2])
    with pytest.raises(gftune.Error, match="Python objects"):
        mul(a.astype(object), a)
    with pytest.raises(gftune.Error, match="must have 64 bytes"):
        mul(a, a, out=a[1:])
    with pytest.raises(gftune.Error, match="read-only"):
        mul(a, a, out=bytes(64))
    with pytest.raises(TypeError, match="not list"):
        mul([1], [2])
    with pytest.raises(gftune.Error, match=r"data must have 128 bytes, not 64.*plan's size"):
        gftune.Ntt(context, 8)(a)


def test_bad_values_are_refused(context):
    with pytest.raises(gftune.Error, match="size must be from 0"):
        gftune.Mul(context, size=-1)
    with pytest.raises(gftune.Error, match="NUL"):
        gftune.Mul(context, field="gf8\0")
    with pytest.raises(gftune.Error, match="an element must be"):
        gftune.Evaluate(context)(words(2, 2), [1 << 128])
    with pytest.raises(gftune.Error, match="key must have 16 bytes, not 5"):
        gftune.Ghash(context)(b"short", b"")
    merkle = gftune.Merkle(context, suite="flock-sha256", leaf_bytes=37)
    with pytest.raises(gftune.Error, match="the tree is not of the length"):
        merkle.open(bytes(32), bytes(74), [0])
    with pytest.raises(gftune.Error, match="a root has 32 bytes"):
        merkle.verify(bytes(32), b"", 2, 0)
    with pytest.raises(gftune.Error, match="no tree has 3 leaves"):
        merkle.verify(bytes(32), bytes(101), 3, 0)


def test_options_of_the_wrong_type_are_refused(context):
    with pytest.raises(TypeError, match="field must be a string, not float"):
        gftune.Mul(context, field=283.0)
    with pytest.raises(TypeError, match="database must be a string, not int"):
        gftune.Context("host", database=1)
    with pytest.raises(TypeError, match="size must be an integer, not float"):
        gftune.Mul(context, size=1e6)


def test_a_hash_stream_lets_go_of_the_callers_buffer(context):
    ghash = gftune.Ghash(context)
    key = bytes(range(16))
    buffer = bytearray(b"one")
    stream = ghash.begin(key, like=buffer)
    stream.update(buffer)
    buffer[:] = b" and another"
    stream.update(buffer)
    assert stream.finish() == ghash(key, b"one and another")


def test_the_librarys_failures_keep_their_status(context):
    with pytest.raises(gftune.Error, match="colour") as caught:
        gftune.Mul(context, variant="colour=red")
    assert caught.value.status == gftune.Status.ARGUMENT
    with pytest.raises(gftune.Error) as caught:
        gftune.Sumcheck(context, "a*b", bind="low").prover().round()
    assert caught.value.status == gftune.Status.STATE
    with pytest.raises(gftune.Error) as caught:
        gftune.Context("cuda:999")
    assert caught.value.status == gftune.Status.DEVICE


def test_a_plan_keeps_its_context_and_cannot_be_copied(device):
    square = gftune.Square(gftune.Context(device, database=":memory:"), variant="block=128")
    gc.collect()
    assert (square.origin, "block=128" in square.variant) == ("requested", True)
    assert square(bytes([2] + 15 * [0]))[0] == 4
    with pytest.raises(TypeError, match="cannot be copied"):
        copy.copy(square)


def test_threads_share_a_plan(context):
    square = gftune.Square(context)
    inputs = list(words(16, 500, 2))
    with ThreadPoolExecutor(8) as pool:
        assert numpy.array_equal(list(pool.map(square, inputs)), square(numpy.array(inputs)))


def test_torch_work_stays_on_its_stream_and_enters_its_graphs(context, gpu):
    torch = pytest.importorskip("torch")
    dot = gftune.Dot(context)
    values = words(1000, 2)
    a = torch.zeros(1000, 2, dtype=torch.int64, device=gpu)
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        total = dot(a, a)
    a.copy_(torch.from_numpy(values))
    graph.replay()
    assert numpy.array_equal(total.cpu().numpy(), dot(values, values))
    with pytest.raises(gftune.Error, match="on one device"):
        dot(a, values)
    with pytest.raises(gftune.Error, match="the plan on host"):
        gftune.Dot(gftune.Context("host", database=":memory:"))(a, a)


def test_cupy_work_stays_on_its_stream_and_enters_its_graphs(context, gpu):
    cupy = pytest.importorskip("cupy")
    square = gftune.Square(context)
    values = words(1000, 2)
    with cupy.cuda.Stream(non_blocking=True) as stream:
        a = cupy.asarray(values)
        stream.begin_capture()
        square(a, out=a)
        graph = stream.end_capture()
        assert numpy.array_equal(a.get(), values)
        graph.launch()
        assert numpy.array_equal(a.get(), square(values))
