"""One entry as a row of a .swim file: compressed JSON and a checksum. See docs/development/file-format.md."""

import json
import zlib
from collections.abc import Sequence
from typing import Any, NamedTuple

import msgspec

VERSION = 4
BLOCK = 32  # a state builds only on others in its block of entries, so reading one takes at most this many
MAX_RECORD_BYTES = 100_000_000
_WORTH_COMPRESSING_BYTES = 256
_encode = msgspec.json.Encoder().encode


class Row(NamedTuple):
    id: int
    before: int | None
    base: int | None
    step: str
    round: int
    state: bytes
    events: bytes
    played: bytes  # empty for an entry that was played in version 1
    pool: bytes  # the long values that no earlier row holds; empty if there are none
    checksum: int  # of this row and all before it


def checksum(fields: Sequence[Any], so_far: int) -> int:
    """Of a row's fields, continued from the checksum of the row before."""
    return zlib.crc32(b"".join([_encode(fields[:5]), *fields[5:9]]), so_far)


def builds_on(id: int, base: int | None) -> int | None:
    """The entry whose state this one's is stored as changes to. None if it is stored in full."""
    return base if base is not None and base // BLOCK == id // BLOCK else None


def as_json(record: object) -> bytes:
    try:
        return _encode(record)
    except UnicodeEncodeError:  # half a character in a name must not keep the fight from being saved
        return json.dumps(msgspec.to_builtins(record), ensure_ascii=False).encode(errors="replace")


def pack(record: object) -> bytes:
    text = as_json(record)
    level = 1 if len(text) >= _WORTH_COMPRESSING_BYTES else 0
    packer = zlib.compressobj(level, wbits=12, memLevel=4)  # small buffers are quicker to set up
    return packer.compress(text) + packer.flush()


def json_in(blob: bytes) -> bytes:
    return zlib.decompressobj().decompress(blob, MAX_RECORD_BYTES)


def unpack(blob: bytes) -> Any:
    return msgspec.json.decode(json_in(blob))
