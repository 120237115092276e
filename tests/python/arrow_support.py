"""Inputs for the tests of tables."""

import re
from decimal import Decimal

from support import ROOT, SAMPLE

import kryopp

ORDERS = SAMPLE / "orders.bin"
SAMPLE_OPTIONS = {"spark": "4.1", "classpath": SAMPLE / "orders.jar", "properties_file": SAMPLE / "spark.conf"}


def order_sums(orders):
    orders = list(orders)
    return len(orders), sum(item["quantity"] * item["priceCents"] for order in orders for item in order["items"])


def records_in(data, options):
    """Where a value ends before its bytes do, the error has its size."""
    setup = kryopp.Setup(**options, as_given=True)
    records = []
    while data:
        try:
            setup.loads(data)
            size = len(data)
        except kryopp.Error as error:
            size = error.offset
        records.append(data[:size])
        data = data[size:]
    return records


def varint(number):
    """As Kryo writes a positive int or long, whose ninth byte has eight bits."""
    number %= 1 << 64
    groups = []
    while number >= 0x80 and len(groups) < 8:
        groups.append(number & 0x7F | 0x80)
        number >>= 7
    return bytes([*groups, number])


def instants(times):
    data = b"".join(varint(seconds) + varint(nanos) for seconds, nanos in times)
    return {"source": data, "kryo": 5, "root": "java.time.Instant"}


def decimals(texts):
    data = b""
    for sign, digits, exponent in (Decimal(text).as_tuple() for text in texts):
        unscaled = int("".join(map(str, digits))) * (-1 if sign else 1)
        size = unscaled.bit_length() // 8 + 1
        scale = -2 * exponent if exponent <= 0 else 2 * exponent - 1
        data += varint(size + 1) + unscaled.to_bytes(size, "big", signed=True) + varint(scale)
    return {"source": data, "kryo": 5, "root": "java.math.BigDecimal"}


def python_blocks(with_spark):
    before, _, after = (ROOT / "docs" / "tables.md").read_text().partition("\n## PySpark\n")
    return "\n".join(re.findall(r"```python\n(.*?)```", after if with_spark else before, re.DOTALL))
