"""DLPack and the CUDA array interface: with stand-ins on `host`, and real libraries on a GPU."""

import gc
import weakref

import numpy
import pytest

import gftune
from gftune import _exchange

VALUES = numpy.arange(1, 13, dtype=numpy.uint8)
SQUARES = [1, 4, 5, 16, 17, 20, 21, 64, 65, 68, 69, 80]
LONG = 1 << 26


@pytest.fixture(scope="module")
def gf8(context):
    return gftune.Field("gf8", context)


@pytest.fixture(scope="module")
def imitation():
    """A field on `host`, which is taken for cuda:0."""
    context = gftune.Context("host", database=":memory:")
    context._gpu = 0
    return gftune.Field("gf8", context)


@pytest.fixture
def waits(imitation, monkeypatch):
    """The streams that were waited for, where None is the default one."""
    streams = []
    gc.collect()
    monkeypatch.setattr(imitation.context, "_wait", lambda stream=None: streams.append(stream))
    return streams


class ByDlpack:
    def __init__(self, array, gpu=0):
        self.array, self.gpu = array, gpu

    def __dlpack_device__(self):
        return (_exchange.CUDA, self.gpu)

    def __dlpack__(self, *, stream, **version):
        self.stream = stream
        return _exchange.relabel(self.array.__dlpack__(**version), self.__dlpack_device__())


class ByInterface:
    def __init__(self, array, **more):
        self.array = array
        self.__cuda_array_interface__ = array.__array_interface__ | more


@pytest.mark.parametrize("protocol", [ByDlpack, ByInterface])
def test_arrays_are_shared_or_copied(imitation, protocol):
    memory = VALUES.copy()
    shared = imitation.array(protocol(memory[::-3]), copy=False)
    copied = imitation.array(protocol(memory[::-3]))
    memory[-1] = 99
    assert (shared.tolist(), copied.tolist()) == ([99, 9, 6, 3], [12, 9, 6, 3])
    wide = protocol(VALUES.astype(numpy.int64))
    assert imitation.array(wide).tolist() == VALUES.tolist()
    with pytest.raises(gftune.Error, match="need a copy"):
        imitation.array(wide, copy=False)


@pytest.mark.parametrize("protocol", [ByDlpack, ByInterface])
def test_plans_take_them(imitation, protocol):
    square = gftune.Square(imitation.context, field="gf8")
    assert numpy.asarray(square(protocol(VALUES))).tolist() == SQUARES
    out = protocol(VALUES.copy())
    assert square(out, out=out) is out
    assert out.array.tolist() == SQUARES
    with pytest.raises(gftune.Error, match="read-only"):
        square(out, out=protocol(numpy.frombuffer(bytes(12), numpy.uint8)))


def test_a_lender_is_waited_for_and_outlives_our_work(imitation, waits):
    lender = ByInterface(VALUES, stream=7)
    alive = weakref.ref(lender)
    shared = imitation.array(lender, copy=False)
    del lender
    assert (waits, alive() is None) == ([7], False)
    del shared
    assert (waits, alive()) == ([7, None], None)
    lender = ByDlpack(VALUES)
    imitation.array(lender)
    assert lender.stream == 1
    with pytest.raises(gftune.Error, match="on cuda:1"):
        imitation.array(ByDlpack(VALUES, gpu=1))


def test_a_consumer_on_another_stream_waits_for_our_work(imitation, waits):
    a = imitation.array(VALUES)
    a.__dlpack__(stream=1)
    assert waits == []
    a.__dlpack__(stream=7)
    assert a.__cuda_array_interface__["typestr"] == "|u1"
    assert waits == [None, None]


def test_an_export_outlives_its_array():
    field = gftune.Field("gf128", gftune.Context("host", database=":memory:"))
    a = field.array([[1, 2**64], [3, 4]])
    whole, column = numpy.from_dlpack(a), numpy.from_dlpack(a[:, 1])
    a[1, 0] = 5
    del a, field
    gc.collect()
    assert whole.tolist() == [[[1, 0], [0, 1]], [[5, 0], [4, 0]]]
    assert column.tolist() == [[0, 1], [4, 0]]


def test_torch(gf8, gpu):
    torch = pytest.importorskip("torch")
    with torch.cuda.stream(torch.cuda.Stream()):
        tensor = torch.zeros(LONG, dtype=torch.uint8, device=gpu)
        for _ in range(2):  # the first time, making plans hides any race
            torch.cuda._sleep(10**8)
            tensor.add_(3)
            a = gf8.array(tensor, copy=False)
            squares = torch.from_dlpack(a * a)
        assert bool((squares == 20).all())
    assert torch.from_dlpack(a).data_ptr() == tensor.data_ptr()
    assert torch.as_tensor(gf8.array(VALUES) ** 2, device=gpu).tolist() == SQUARES
    assert gf8.array(torch.arange(6, device=gpu).reshape(2, 3).T).tolist()[2] == [2, 5]
    rows = torch.tensor([[3, 1]], device=gpu)
    assert gftune.Field("gf128", gf8.context).array(rows).tolist() == [3 + 2**64]


def test_cupy(gf8, gpu):
    cupy = pytest.importorskip("cupy")
    with cupy.cuda.Stream(non_blocking=True):
        array = cupy.zeros(LONG, cupy.uint8)
        for _ in range(2):
            for _ in range(50):
                array += 1
            a = gf8.array(array, copy=False)
            taken = [cupy.from_dlpack(a * a), cupy.asarray(a * a)]
        assert all(bool((each == int(gf8(100) ** 2)).all()) for each in taken)
    assert cupy.asarray(a[::2]).data.ptr == array.data.ptr


def test_jax(context, gf8, gpu, monkeypatch):
    monkeypatch.setenv("XLA_PYTHON_CLIENT_PREALLOCATE", "false")
    jnp = pytest.importorskip("jax.numpy")
    array = jnp.asarray(VALUES)
    assert jnp.from_dlpack(gf8.array(array) ** 2).tolist() == SQUARES
    square = gftune.Square(context, field="gf8")
    assert jnp.from_dlpack(square(array)).tolist() == SQUARES
    with pytest.raises(gftune.Error, match="read-only"):
        square(array, out=array)


def test_numba(context, gf8, gpu):
    cuda = pytest.importorskip("numba.cuda")
    array = cuda.to_device(VALUES, stream=cuda.stream())
    assert cuda.as_cuda_array(gf8.array(array) ** 2).copy_to_host().tolist() == SQUARES
    gftune.Square(context, field="gf8")(array, out=array)
    assert array.copy_to_host().tolist() == SQUARES
