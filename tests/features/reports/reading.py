import re
import zlib


def lines_of(pdf):
    """The text that a reader searches and copies, line by line."""
    streams = re.findall(rb"stream\n(x.*?)\nendstream", pdf, re.DOTALL)
    pages = b"".join(zlib.decompressobj().decompress(stream) for stream in streams)
    found = re.findall(rb"/ActualText <(\w+)>", pages)
    return [bytes.fromhex(text.decode()).decode("utf-16") for text in found]
