"""A page compressed once, to which each visitor's few bytes can still be added."""

import struct
import zlib

_END = b"</body>"


class PackedPage:
    """A gzip stream that is left open just before the end of the body."""

    def __init__(self, page: bytes) -> None:
        start, end, rest = page.rpartition(_END)
        packer = zlib.compressobj(wbits=16 + zlib.MAX_WBITS)
        self._packed = packer.compress(start) + packer.flush(zlib.Z_SYNC_FLUSH)
        self._checksum, self._size, self._ending = zlib.crc32(start), len(start), end + rest

    def __len__(self) -> int:
        return len(self._packed)

    def gzipped(self, addition: bytes = b"") -> bytes:
        tail = addition + self._ending
        trailer = struct.pack("<II", zlib.crc32(tail, self._checksum), self._size + len(tail))
        return self._packed + zlib.compress(tail, wbits=-zlib.MAX_WBITS) + trailer
