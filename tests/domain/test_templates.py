import pytest
import regex
from hypothesis import given
from hypothesis import strategies as st

from clipferry.domain.clips.metadata import fit_tags, tags_length
from clipferry.domain.text.length import shorten, utf16_length
from clipferry.domain.text.templates import DESCRIPTION, TITLE, as_template, render

LINK = "https://s.shopee.co.th/EXAMPLE01"
VALUES = {
    "product_name": "พัดลม",
    "price": "199",
    "discount": "",
    "discount_code": "",
    "long_description": "",
    "shopee_link": LINK,
    "video_number": "12",
}
WORDS = st.lists(st.sampled_from(["น้ำ", "ที่", "เก็บ", " ", "\n", "a", "👩‍🍳", "<", "{price}", "\x07"])).map(
    "".join
)


def title(template, **values):
    text, problems = render(template, VALUES | values, TITLE)
    return text, [problem.code for problem in problems]


@pytest.mark.parametrize(
    ("template", "expected"),
    [
        ("{product_name} ราคา {price} บาท", "พัดลม"),
        ("{product_name} ราคาเพียง {price}.- เท่านั้น ส่งฟรี", "พัดลม ส่งฟรี"),
        ("{product_name} ลด {discount} ใช้โค้ด {discount_code}", "พัดลม"),
        ("{product_name} for only ฿{price}", "พัดลม"),
    ],
)
def test_a_missing_value_takes_its_label_with_it(template, expected):
    assert title(template, price="") == (expected, [])


def test_a_line_with_nothing_to_say_is_dropped():
    text, _ = render("{shopee_link}\nรับส่วนลดทันที {discount}\n\n\n\nจบ", VALUES, DESCRIPTION)
    assert text == f"{LINK}\n\nจบ"


def test_a_price_that_names_its_currency_does_not_get_it_twice():
    assert title("ราคา {price} บาท", price="฿459 - ฿899") == ("ราคา ฿459 - ฿899", [])


def test_an_unknown_variable_gets_a_suggestion():
    (problem,) = render("{prodcut_name}", VALUES, TITLE)[1]
    assert (problem.level, problem.values["suggestion"]) == ("error", "{product_name}")


@pytest.mark.parametrize("template", ["{price.__class__}", "{price:>9}", "{price!r}", "{แพ็ก 5 คู่}", "{", "{}"])
def test_nothing_but_a_name_is_evaluated(template):
    assert title(template)[0] == template.replace(">", "›")


def test_literal_text_that_is_too_long_is_an_error():
    assert title("ก" * 100) == ("ก" * 100, [])
    assert title("ก" * 101)[1] == ["title_too_long"]
    assert title("🔥" * 51)[1] == ["title_too_long"]


@given(name=WORDS, description=WORDS, times=st.integers(1, 300))
def test_the_products_words_give_way_but_never_the_link_or_the_number(name, description, times):
    values = VALUES | {"product_name": name * times, "long_description": description * times}
    text, problems = render("{product_name} {product_name} ตอนที่ {video_number}", values, TITLE)
    assert utf16_length(text) <= 100
    assert text.endswith("ตอนที่ 12")
    body, more = render("{long_description}\n{product_name}\n{shopee_link}", values, DESCRIPTION)
    assert len(body.encode()) <= 5000
    assert body.endswith(LINK)
    assert not set("<>\x07") & set(text + body)
    assert all(problem.level == "warning" for problem in problems + more)


@given(st.text("{}price ก", max_size=20))
def test_as_template_gives_the_text_back(text):
    assert title(as_template(text), price="") == (" ".join(text.split()), [])


@given(WORDS, st.integers(0, 30))
def test_text_is_cut_between_graphemes(text, limit):
    short = shorten(text, limit)
    kept = regex.findall(r"\X", short.removesuffix("…"))
    assert utf16_length(short) <= limit
    assert kept == regex.findall(r"\X", text)[: len(kept)]
    assert short == text or not short.endswith("เ…")


def test_tags_are_counted_and_kept_as_youtube_does():
    assert tags_length(["ab", "c d"]) == 2 + 1 + 5
    assert fit_tags(["#Fan", "fan", "x", "ก", " a<b ", "y" * 101]) == (("Fan", "ก", "a b"), ("x", "y" * 101))
    kept, dropped = fit_tags(f"{number:09}" for number in range(60))
    assert (len(kept), len(dropped), tags_length(kept)) == (50, 10, 499)
