"""Sealing and opening. The known answers are GCM's test case 2 and RFC 8452's second."""

import pytest

import gftune

KNOWN = {
    gftune.Gcm: (
        bytes(16),
        bytes(12),
        bytes(16),
        "0388dace60b6a392f328c2b971b2fe78ab6e47d42cec13bdf53a67b21257bddf",
    ),
    gftune.GcmSiv: (
        b"\1" + bytes(15),
        b"\3" + bytes(11),
        b"\1" + bytes(7),
        "b5d839330ac7b786578782fff6013b815b287c22493a364c",
    ),
}


@pytest.fixture(scope="module", params=KNOWN)
def plans(request, context):
    return request.param(context), request.param(context, decrypt=True)


def test_a_message_is_sealed_and_opened(plans, library):
    sealer, opener = plans
    key, iv, message, expected = KNOWN[type(sealer)]
    sealed = sealer(key, iv, library.of(message))
    assert library.bytes(sealed).hex() == expected
    assert library.bytes(opener(key, iv, sealed)) == message
    assert library.bytes(opener(key, iv, sealer(key, iv, library.of(b"")))) == b""


def test_a_wrong_tag_raises_and_releases_nothing(plans, library):
    sealer, opener = plans
    sealed = sealer(bytes(32), bytes(12), library.of(b"secret"), aad=library.of(b"to Ann"))
    out = library.of(bytes(6))
    with pytest.raises(gftune.Error, match="the tag is wrong") as caught:
        opener(bytes(32), bytes(12), sealed, aad=library.of(b"to Bob"), out=out)
    assert caught.value.status == gftune.Status.VERIFICATION
    assert library.bytes(out) == bytes(6)


def test_a_batch_matches_single_calls_and_marks_its_forgeries(plans, library):
    sealer, opener = plans
    key, texts = bytes(range(16)), [b"", b"one", bytes(range(200)), b"forged", b"cut"]
    ivs = [bytes([index]) * 12 for index in range(len(texts))]
    messages, aads = list(map(library.of, texts)), list(map(library.of, ivs))
    sealed = sealer.batch(key, ivs, messages, aads=aads)
    for each, iv, message, aad in zip(sealed, ivs, messages, aads, strict=True):
        assert library.bytes(each) == library.bytes(sealer(key, iv, message, aad=aad))
    opened = opener.batch(key, ivs, [*sealed[:3], sealed[2], sealed[4][:15]], aads=aads)
    assert list(map(library.bytes, opened[:3])) == texts[:3]
    assert opened[3:] == [None, None]
    with pytest.raises(gftune.Error, match="message 1 has an IV of 0 bytes"):
        sealer.batch(key, [ivs[0], b""], messages[:2])
