"""Fuzzes one of Clipferry's own parsers with Atheris, starting from the tests' samples.

    .venv/bin/pip install atheris
    .venv/bin/python scripts/fuzz.py config|templates|links|report|values [-max_total_time=60]

A parser may refuse its input. An input that makes it raise anything else, or take 5 s or 400 MB, is saved
as `crash-…`, `timeout-…` or `oom-…`. Mend the parser, and add the input to tests/intake/test_fuzz_finds.py.
"""

import random
import re
import shutil
import sys
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

atheris = import_module("atheris")

with atheris.instrument_imports(include=["clipferry"]):
    from clipferry.domain.problems import Refusal
    from clipferry.features.earnings import report_cells
    from clipferry.features.earnings.conversion_report import read_conversion_report
    from clipferry.features.templates.template_file import read_templates
    from clipferry.intake import values
    from clipferry.intake.config_file import read_config
    from clipferry.intake.link_export import read_link_export

SAMPLES = Path(__file__).parent.parent / "tests" / "samples"
CAPS = ["-max_total_time=60", "-timeout=5", "-rss_limit_mb=400", "-max_len=60000"]
TEXTS = {
    "templates": ['{"templates": [{"name": "a", "language": "th", "titles": ["{price}"], "tags": ["b"]}]}'],
    "values": [
        *("2030-01-07T19:30:00+07:00", "7 ม.ค. 2573 เวลา 19.30 น.", "Jan 7, 2030 7:30 PM", "07/01/73 1:00"),
        *("฿1,299.50", "1.2-1.5พัน", "เริ่มต้น 99 บาท", "-35%", "47490.5", "2 วัน", "UTC+7", "zh-Hans"),
        "https://s.shopee.co.th/an_redir?origin_link=https%3A%2F%2Fshopee.co.th%2Fproduct%2F1%2F2",
    ],
}
PIECE = re.compile(r'[^\n\t",;\[\]{}]+')
EDGES = (
    *(
        "",
        "-",
        "0",
        "-0.00001",
        "1e999",
        "NaN",
        "9" * 30,
        "٣",
        "²",
        "๑๒",
        "İ",
        "\\ud83d",
        "\\u0000",
        "\u0e49",
    ),
    *("0001-01-01", "9999-12-31T23:59:59-14:00", "2000-01-01T00:00+23:59", "2099-12-31 23:59", "79999.9"),
    *("null", "true", "[]", "{}", "{price}", "https://[", "https://a.b:99999/", "../x", "UTC-14"),
)


def mutate(data: bytes, max_size: int, seed: int) -> bytes:
    """Mostly changes one key, value or cell, since a changed byte seldom leaves Thai text or JSON whole."""
    chance, text = random.Random(seed), data.decode(errors="ignore")
    pieces = list(PIECE.finditer(text))
    if not pieces or chance.random() < 0.2:
        return bytes(atheris.Mutate(data, max_size))
    piece = chance.choice(pieces)
    old, at = piece[0], chance.randrange(len(piece[0]))
    changes = (
        chance.choice(pieces)[0],
        chance.choice(EDGES),
        old[:at] + chance.choice(EDGES) + old[at + 1 :],
        atheris.Mutate(old.encode(), 200).decode(errors="ignore"),
        # A long run shows what takes quadratic time.
        old[:at] + old[at : at + chance.randint(1, 4)] * 10_000 + old[at:],
    )
    [new] = chance.choices(changes, weights=(10, 10, 10, 10, 1))
    return (text[: piece.start()] + new + text[piece.end() :]).encode()[:max_size]


def read_values(path: Path) -> None:
    text = path.read_bytes().decode(errors="ignore")
    for name in values.__all__:
        if name.startswith("parse_"):
            with suppress(ValueError):
                getattr(values, name)(text)
    report_cells.moment(text, "300107ABC")
    report_cells.amount(text, has_decimal_comma=report_cells.uses_decimal_comma([text]))


TARGETS: dict[str, tuple[Callable[[Path], object], str | None]] = {
    "config": (read_config, "folders/*/*.json"),
    "templates": (read_templates, None),
    "links": (lambda path: list(read_link_export(path)), "shopee/links-*"),
    "report": (read_conversion_report, "shopee/report-*"),
    "values": (read_values, None),
}


def main(target: str, *options: str) -> None:
    read, pattern = TARGETS[target]
    with TemporaryDirectory() as folder:
        (corpus := Path(folder, "corpus")).mkdir()
        for number, sample in enumerate(SAMPLES.glob(pattern) if pattern else ()):
            shutil.copyfile(sample, corpus / f"sample-{number}")
        for number, text in enumerate(TEXTS.get(target, ())):
            (corpus / f"text-{number}").write_text(text, encoding="utf-8")
        file = Path(folder, "config.json")

        def try_input(data: bytes) -> None:
            file.write_bytes(data)
            with suppress(Refusal):
                read(file)

        atheris.Setup([sys.argv[0], *CAPS, *options, str(corpus)], try_input, custom_mutator=mutate)
        atheris.Fuzz()


if __name__ == "__main__":
    if len(sys.argv) < 2 or sys.argv[1] not in TARGETS:
        sys.exit(__doc__)
    main(*sys.argv[1:])
