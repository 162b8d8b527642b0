"""Erasure codes on every kind of array. The bytes are a row of ISA-L's answers."""

import numpy
import pytest

import gftune

WHOLE = [bytes([value]) * 37 for value in bytes.fromhex("46c49da9b6bc")]
BLANK = bytes(37)


@pytest.fixture(scope="module")
def erasure(context):
    return gftune.Erasure(context, code="rs", shards="4+2")


@pytest.fixture(scope="module")
def reconstruct(context):
    return gftune.Reconstruct(context, code="rs", shards="4+2")


def test_shards_end_to_end(erasure, reconstruct, library):
    assert library.bytes(erasure(library.of(b"".join(WHOLE[:4])))) == b"".join(WHOLE[4:])
    shards = library.of(b"".join([BLANK, *WHOLE[1:5], BLANK]))
    reconstruct(shards, [5, 0])
    assert library.bytes(shards) == b"".join(WHOLE)


def test_separate_buffers(erasure, reconstruct, library):
    shards = [library.of(each) for each in (WHOLE[0], BLANK, *WHOLE[2:4], BLANK, BLANK)]
    assert not erasure.verify(shards)
    erasure.encode(shards)
    assert erasure.verify(shards)
    old, shards[1] = shards[1], library.of(WHOLE[1])
    erasure.update([None, *shards[1:]], 1, old)
    assert list(map(library.bytes, shards)) == WHOLE
    shards[0], shards[2] = None, library.of(BLANK)
    reconstruct.rebuild(shards, [0, 2])
    assert list(map(library.bytes, shards[1:])) == WHOLE[1:]


def test_the_rows_of_an_array_are_shards(erasure):
    rows = numpy.frombuffer(b"".join([*WHOLE[:4], BLANK, BLANK]), numpy.uint8).reshape(6, -1).copy()
    erasure.encode(rows)
    assert rows.tobytes() == b"".join(WHOLE)
    assert numpy.array_equal(erasure(rows[:4]), rows[4:])


def test_mistakes_are_named(erasure, reconstruct):
    shards = list(map(bytearray, WHOLE))
    for call, message in [
        (lambda: erasure.encode(shards[:4]), "give 6 shards"),
        (lambda: erasure.encode([*shards[:5], bytearray(3)]), "equal length"),
        (lambda: erasure.encode(WHOLE), "read-only"),
        (lambda: erasure.verify([None, *shards[1:]]), "shard 0 is missing"),
        (lambda: erasure.update(shards, 4, None), "no data shard 4"),
        (lambda: reconstruct.rebuild(shards, [0, 1, 2]), "too many shards are lost"),
    ]:
        with pytest.raises(gftune.Error, match=message):
            call()
    assert shards == WHOLE
