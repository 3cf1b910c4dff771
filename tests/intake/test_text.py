import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from clipferry.intake.encoding import decode
from clipferry.intake.loose_json import BadSyntax, TooDeep, parse

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp874"]


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_thai_survives_every_saving(encoding):
    assert decode('{"a":\r\n"USBพัดลม “ดี” ฿9"}'.encode(encoding)) == '{"a":\n"USBพัดลม “ดี” ฿9"}'


@pytest.mark.parametrize("name", ["ดี", "เสื้อ", "สบู่", "กาแฟ", "เคส iPhone 15"])
def test_one_short_thai_word_is_enough(name):
    for text in (f'{{"name": "{name}"}}', f"file,name\na.mp4,{name}\n"):
        assert decode(text.encode("tis-620")) == text


def test_western_accents_do_not_become_thai():
    assert decode("Café crème".encode("cp1252")) == "Café crème"


def test_damaged_utf8_is_not_taken_for_another_encoding():
    with pytest.raises(UnicodeDecodeError):
        decode("พัดลมพกพา".encode()[:-1])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('{“a”: “x”, "b": "y”, “c": “z"}', {"a": "x", "b": "y", "c": "z"}),
        ('{"a": "x”,\n "b": 1}', {"a": "x", "b": "1"}),
        ('{"a": "x”,\n “b”: “y"}', {"a": "x", "b": "y"}),
        ("{”a”: ”x”, „b“: „y“}", {"a": "x", "b": "y"}),
        ('{"a": "สี “แดง”, “ดำ”", “b”: 1}', {"a": "สี “แดง”, “ดำ”", "b": "1"}),
        ("{“a”: “สี “แดง”, “ดำ””}", {"a": "สี “แดง”, “ดำ”"}),
        ('{“a”: “จอ 15.6" สีดำ”}', {"a": 'จอ 15.6" สีดำ'}),
        ('{"a": "จอ 15.6”, ดำ",}', {"a": "จอ 15.6”, ดำ"}),
        ('{"a": ["x”, “y”],\n"b": 1}', {"a": ["x", "y"], "b": "1"}),
        ('```json\n{"a": "```"}\n```\n', {"a": "```"}),
        ('// it\'s "so"\n{"a": "http://x/*y*/ #z,]", /* no */ # no\n}', {"a": "http://x/*y*/ #z,]"}),
        ('{"a": "one\ntwo\tthree"}', {"a": "one\ntwo\tthree"}),
        ('{"a": "covers\\a.jpg \\"q\\" it\\\'s"}', {"a": 'covers\\a.jpg "q" it\'s'}),
        ('{\u00a0"a":\u200b True, "b": None}', {"a": True, "b": None}),
        ("{a: 'x // \"y\"', b: 12,}", {"a": 'x // "y"', "b": "12"}),
        ('{"a": NaN, "b": 1e999999999999999999999}', {"a": None, "b": "1e999999999999999999999"}),
    ],
)
def test_json_as_people_write_it(text, expected):
    assert parse(text) == expected


@pytest.mark.parametrize(
    ("text", "line", "ends_early"),
    [
        ('{\n"a": "x"\n"b": 1}', 3, False),
        ("{\n“a”: “x”\n“b”: 1}", 3, False),
        ("/* 1\n2 */ {\n'a': 1,\n'b' 2}", 4, False),
        ('{\n"a": 1,290\n}', 2, False),
        ('{\n"a": {"b": 1}\n\n', 2, True),
        ('{\n"a": "x', 2, True),
    ],
)
def test_a_fault_is_placed_on_its_line(text, line, ends_early):
    with pytest.raises(BadSyntax) as fault:
        parse(text)
    assert (fault.value.line, fault.value.ends_early) == (line, ends_early)


@pytest.mark.parametrize("text", ["[" * 33 + "]" * 33, "[" * 100_000, "{a:" * 40])
def test_deep_nesting_is_refused(text):
    with pytest.raises(TooDeep):
        parse(text)


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(st.dictionaries(st.text("abc", min_size=1), st.text("ก a,:]}\"'“”\\/*#\n"), min_size=1))
def test_mending_never_changes_a_good_string(document):
    text = json.dumps(document, ensure_ascii=False, indent=1)
    assert parse(f"// note\n{text[:-1]},}}") == document
