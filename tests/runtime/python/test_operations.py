"""Every operation, on every kind of array, against arithmetic done here."""

import hashlib
import random
import struct
from functools import reduce
from operator import xor

import pytest

import gftune

generator = random.Random(1)


def some(count):
    return [generator.getrandbits(128) for _ in range(count)]


def times(a, b):
    product = reduce(xor, (a << bit for bit in range(128) if b >> bit & 1), 0)
    while product >> 128:
        product ^= (1 << 128 | 0x87) << (product.bit_length() - 129)
    return product


def inner(left, right):
    return reduce(xor, map(times, left, right), 0)


def eq_table(point):
    table = [1]
    for z in point:
        table = [times(each, factor) for factor in (1 ^ z, z) for each in table]
    return table


def horner(coefficients, x):
    return reduce(lambda total, each: times(total, x) ^ each, reversed(coefficients))


@pytest.mark.parametrize("count", [0, 1, 237])
def test_elementwise(context, library, count):
    a, b = some(count), some(count)
    x, y = library.elements(a), library.elements(b)
    products = list(map(times, a, b))
    mul = gftune.Mul(context)
    assert type(mul(x, y)) is type(x)
    assert library.values(mul(x, y)) == products
    assert library.values(gftune.Square(context)(x)) == list(map(times, a, a))
    assert library.values(mul(x, gftune.Inv(context)(x))) == [1] * count
    assert library.values(gftune.Dot(context)(x, y)) == [inner(a, b)]
    assert library.values(gftune.Map(context, "a*b + b")(x, y)) == list(map(xor, products, b))
    assert mul(x, y, out=x) is x
    assert library.values(x) == products


def test_ghash(context, library):
    """The second test case of the GCM specification."""
    key = bytes.fromhex("66e94bd4ef8a2c3b884cfa59ca342b2e")
    data = library.of(bytes.fromhex("0388dace60b6a392f328c2b971b2fe78"))
    digest = gftune.Ghash(context)(key, data)
    assert library.bytes(digest).hex() == "f38cbb1ad69223dcc3457ae5b6b0f885"


def test_polyval(context, library):
    """RFC 8452, appendix A."""
    key = bytes.fromhex("25629347589242761d31f826ba4b757b")
    data = bytes.fromhex("4f4f95668c83dfb6401762bb2d01a262d1a24ddd2721d006bbe45f20d3c9f362")
    digest = gftune.Polyval(context)(key, library.of(data))
    assert library.bytes(digest).hex() == "f7a3b47b846119fae5b7866cf5e5b77e"


def test_streams_and_batches_agree_with_single_hashes(context, library):
    ghash = gftune.Ghash(context)
    keys = [generator.randbytes(16) for _ in range(3)]
    messages = [library.of(generator.randbytes(length)) for length in (237, 0, 31)]
    aads = [library.of(generator.randbytes(length)) for length in (33, 1, 0)]
    digests = [
        library.bytes(ghash(key, data, aad=aad))
        for key, data, aad in zip(keys, messages, aads, strict=True)
    ]
    assert library.bytes(ghash.batch(keys, messages, aads=aads)) == b"".join(digests)
    stream = ghash.begin(keys[0], like=messages[0])
    stream.update_aad(aads[0])
    stream.update(messages[0][:5])
    stream.update(messages[0][5:])
    assert library.bytes(stream.finish()) == digests[0]


def test_multilinears(context, library):
    values, point = some(32), some(5)
    table = library.elements(values)
    expected = [inner(values, eq_table(point))]
    assert library.values(gftune.Eq(context)(point, like=table)) == eq_table(point)
    start = library.elements(eq_table(point[:1]))
    assert library.values(gftune.Eq(context).extend(start, point[1:])) == eq_table(point)
    assert library.values(gftune.Evaluate(context)(table, point)) == expected
    assert library.values(gftune.Fold(context, bind="low")(table, point)) == expected
    assert library.values(gftune.Fold(context, batch=4)(table, point[::-1])) == expected


@pytest.mark.parametrize("weighted", [False, True])
def test_sumcheck_passes_the_verifier(context, library, weighted):
    a, b, challenges = some(16), some(16), some(4)
    point = some(4) if weighted else []
    prover = gftune.Sumcheck(context, "a*b", bind="low", eq_weighted=weighted).prover()
    prover.begin(library.elements(a), library.elements(b), point=point)
    claim = inner(map(times, a, b), eq_table(point) if weighted else [1] * 16)
    for index, challenge in enumerate(challenges):
        polynomial = prover.round()
        weights = eq_table([point[index]]) if weighted else [1, 1]
        assert claim == inner([horner(polynomial, 0), horner(polynomial, 1)], weights)
        claim = horner(polynomial, challenge)
        prover.bind(challenge)
    finals = prover.finish()
    assert finals == [inner(table, eq_table(challenges)) for table in (a, b)]
    assert claim == times(*finals)


def test_sumcheck_pads_short_tables_with_zeros(context, library):
    a, b, challenges = some(5), some(3), some(3)
    prover = gftune.Sumcheck(context, "a*b", bind="low", zero_tails=True).prover()
    prover.begin(library.elements(a), library.elements(b))
    for challenge in challenges:
        prover.round()
        prover.bind(challenge)
    assert prover.finish() == [inner(table, eq_table(challenges)) for table in (a, b)]


def test_operands_add_up_shifted_words(context):
    plan = gftune.Operands(
        context,
        2,
        starts=struct.pack("<3Q", 0, 2, 2),
        terms=struct.pack("<4I", 0, 0, 1, 1),
        shifts=bytes([0, 0, 0, 0, 3, 1, 0, 0]),
    )
    assert bytes(plan(struct.pack("<2Q", 6, 1))) == struct.pack("<2Q", 1 << 63 | 6, 0)


def test_scalars_come_at_launch(context, library):
    a, scalar = some(4), some(1)
    scaled = gftune.Map(context, "a*r", scalars="r")(library.elements(a), scalars=scalar)
    assert library.values(scaled) == [times(value, *scalar) for value in a]


def test_sumcheck_starts_from_packed_bits(context):
    weights, scalar = some(64), some(1)
    prover = gftune.Sumcheck(context, "a*r", bind="low", scalars="r", row_bits=64).prover()
    rows = (0b101).to_bytes(8, "little") + (1 << 63).to_bytes(8, "little")
    with pytest.raises(gftune.Error, match="that is 64"):
        prover.begin(rows, scalars=scalar)
    prover.begin(rows, scalars=scalar, weights=weights)
    low, high = weights[0] ^ weights[2], weights[63]
    assert prover.round() == [times(low, *scalar), times(low ^ high, *scalar)]


def test_sumcheck_hands_over_its_tables_and_takes_new_weights(context, library):
    a, b, addend, (challenge, scalar) = some(8), some(8), some(4), some(2)
    prover = gftune.Sumcheck(context, "a*b", bind="top").prover()
    prover.begin(library.elements(a), library.elements(b))
    prover.wait()
    assert prover.ready()
    prover.round()
    prover.bind(challenge)
    a, b = ([t[j] ^ times(challenge, t[j] ^ t[j + 4]) for j in range(4)] for t in (a, b))
    assert [library.values(table) for table in prover.tables()] == [a, b]
    with pytest.raises(gftune.Error, match="now are: 4 elements"):
        prover.add("b", scalar, library.elements(some(8)))
    prover.add("b", scalar, library.elements(addend))
    b = [entry ^ times(scalar, term) for entry, term in zip(b, addend, strict=True)]
    assert [library.values(table) for table in prover.tables()] == [a, b]
    assert prover.round()[0] == times(a[0], b[0]) ^ times(a[1], b[1])
    prover.abandon()
    with pytest.raises(gftune.Error, match="no run is under way"):
        prover.tables()


def test_transforms(context, library):
    message = some(48)
    data = library.elements(message)
    transformed = gftune.Ntt(context, 48, lanes=3)(data)
    powers = b"".join((1 << bit).to_bytes(16, "little") for bit in range(4))
    inverse = gftune.Ntt(context, 48, lanes=3, basis=powers, inverse=True)
    assert library.values(transformed) != message
    assert library.values(inverse(transformed)) == message
    codeword = gftune.Encode(context, 48, preset="flock", log_inv_rate=1, lanes=3)(data)
    repeated = gftune.Ntt(context, 96, lanes=3, skip=1)(library.elements(2 * message))
    assert library.values(codeword) == library.values(repeated)


def sha256_tree(leaves, leaf_bytes):
    tree = b""
    while len(leaves) >= leaf_bytes:
        pieces = (leaves[i : i + leaf_bytes] for i in range(0, len(leaves), leaf_bytes))
        leaves, leaf_bytes = b"".join(hashlib.sha256(each).digest() for each in pieces), 64
        tree += leaves
    return tree


def test_merkle(context, library):
    leaves = generator.randbytes(8 * 37)
    merkle = gftune.Merkle(context, suite="flock-sha256", leaf_bytes=37)
    assert library.bytes(merkle(library.of(leaves))) == sha256_tree(leaves, 37)


def test_multiproof(context, library):
    leaves = generator.randbytes(4 * 16)
    merkle = gftune.Merkle(context, suite="flock-sha256", leaf_bytes=16)
    arrays = (merkle(library.of(leaves)), library.of(leaves))
    sibling = hashlib.sha256(leaves[32:48]).digest()
    expected = leaves[:32] + leaves[48:] + sibling
    assert library.bytes(merkle.multiproof(*arrays, [0, 1, 3])) == expected
    with pytest.raises(gftune.Error, match="ascend, from 0 to 3"):
        merkle.multiproof(*arrays, [1, 0])


def test_commit_and_open(context, library):
    shape = {"preset": "flock", "log_inv_rate": 1, "lanes": 4}
    message = library.elements(some(64))
    commit = gftune.Commit(context, 64, suite="flock-sha256", **shape)
    codeword, tree = commit(message)
    assert library.bytes(codeword) == library.bytes(gftune.Encode(context, 64, **shape)(message))
    assert library.bytes(tree) == sha256_tree(library.bytes(codeword), 64)
    root = library.bytes(tree)[-32:]
    opening = library.bytes(commit.open(tree, codeword, [5]))
    assert commit.verify(root, opening, commit.leaf_count, 5)
    assert not commit.verify(root, opening, commit.leaf_count, 6)
    capped = library.bytes(commit.open_capped(tree, codeword, [5], 1))
    assert capped == library.bytes(tree)[-96:-32] + opening[:-32]


def test_a_users_own_kernel(library, device, horner_database):
    kernel = gftune.Kernel(gftune.Context(device, database=horner_database), "horner")
    points, coefficients = some(33), some(32)
    values = library.elements([0] * 33)
    kernel(values, library.elements(points), library.elements(coefficients), size=33, numbers=[31])
    assert library.values(values) == [horner(coefficients, point) for point in points]


def test_a_users_own_kernel_has_the_field_of_its_file(run, root, build, device, tmp_path):
    for path in (root / "examples/own").glob("horner.*"):
        text = path.read_text().replace("return {", 'return { field = "gf64",')
        (tmp_path / path.name).write_text(text)
    database = tmp_path / "gftune.db"
    flags = ("--db", database, "--device", device, "--size", 512, "--budget", 0.5)
    run(build / "gftune", "tune", tmp_path / "horner.lua", *flags)
    context = gftune.Context(device, database=database)
    assert gftune.Kernel(context, "horner").element_bytes == 8


def test_single_elements(context):
    plan = gftune.Mul(context, field="gf8")
    assert plan.field_mul(0x57, 0x83) == 0xC1
    assert plan.field_inverse(0x53) == 0xCA
    assert plan.field_add(6, 3) == 5
    assert plan(b"\x57", b"\x83") == b"\xc1"


def test_strided(context, library):
    def axes(*pairs):
        return b"".join(struct.pack("Qq", *pair) for pair in pairs)

    strided = gftune.Strided(context)
    source = library.elements(range(6))
    assert library.values(strided(source, axes((3, 1), (2, 3)), 6)) == [0, 3, 1, 4, 2, 5]
    assert library.values(strided(source, axes((2, 0), (3, -2)), 5)) == [4, 2, 0, 4, 2]
    for view in [(4, 2)], [(4, -2)], [(3, 1)], [(0, 1)], [(5, 2**62)], [(2, 3), (2, 3)]:
        with pytest.raises(gftune.Error, match="at least 4 elements, all among the source's 6"):
            strided(source, axes(*view), 4)
    with pytest.raises(gftune.Error, match="at most 8 axes"):
        strided(source, axes(*9 * [(1, 1)]), 1)
