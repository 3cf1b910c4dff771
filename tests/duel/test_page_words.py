from datetime import UTC
from string import Formatter
from zoneinfo import ZoneInfo

import pytest
from babel.messages import pofile
from babel.messages.extract import extract_from_dir

from clipduel.pages.labels import LABELS
from clipduel.pages.localization import TRANSLATIONS, Localizer, accepted_language, catalog_of
from clipduel.rules.models import CATEGORIES, ROLES
from clipduel.rules.refusals import REFUSALS, Refusal

TRANSLATED = ["ar", "th"]


def english_strings():
    methods = [("**.py", "python"), ("**.html", "jinja2.ext:babel_extract")]
    found = extract_from_dir(TRANSLATIONS.parent, methods, {"**.html": {"silent": "false"}})
    return {
        *(message for _, _, message, _, _ in found),
        *(label for group in LABELS.values() for label in group.values()),
        *(sentence for _, sentence in REFUSALS.values()),
    }


@pytest.fixture(scope="module")
def english():
    return english_strings()


def blanks(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


@pytest.mark.parametrize("language", TRANSLATED)
def test_no_string_is_missing_stale_or_translated_twice(english, language):
    translated = []
    for file in (TRANSLATIONS / language).glob("*.po"):
        with file.open("rb") as stream:
            translated += [message.id for message in pofile.read_po(stream) if message.id]
    assert english - set(translated) == set(), "missing"
    assert set(translated) - english == set(), "stale"
    assert [each for each in translated if translated.count(each) > 1] == []


@pytest.mark.parametrize("language", TRANSLATED)
def test_translations_keep_their_blanks_and_have_every_plural_form(language):
    catalog = catalog_of(language)
    for message in catalog:
        if message.pluralizable:
            assert len(message.string) == catalog.num_plurals, message.id
            assert all(form and blanks(form) <= {"count"} for form in message.string), message.id
        elif message.id:
            assert message.string, message.id
            assert blanks(message.string) == blanks(message.id), message.id


def test_every_category_and_role_has_a_label():
    assert (tuple(LABELS["category"]), tuple(LABELS["role"])) == (CATEGORIES, ROLES)


@pytest.mark.parametrize(
    ("language", "count", "expected"),
    [
        ("en", 1, "1 view"),
        ("en", 1200, "1,200 views"),
        ("th", 1, "ดู 1 ครั้ง"),
        ("ar", 0, "لا مشاهدات"),
        ("ar", 1, "مشاهدة واحدة"),
        ("ar", 2, "مشاهدتان"),
        ("ar", 3, "3 مشاهدات"),
        ("ar", 11, "11 مشاهدة"),
        ("ar", 103, "103 مشاهدات"),
    ],
)
def test_plurals(language, count, expected):
    assert Localizer(language, UTC).ngettext("{count} view", "{count} views", count) == expected


def test_times_are_in_the_readers_zone_and_calendar():
    new_year = 1_798_740_000  # 31 December 2026, 18:00 UTC
    assert Localizer("th", ZoneInfo("Asia/Bangkok")).when(new_year) == "1 ม.ค. 2570 01:00 น."
    assert Localizer("ar", ZoneInfo("Asia/Riyadh")).when(new_year).split() == [
        "31",
        "ديسمبر",
        "2026",
        "9:00",
        "م",
    ]
    assert Localizer("en", UTC).when(new_year).split() == ["31", "Dec", "2026", "6:00", "PM", "UTC"]
    assert Localizer("ar", UTC).relative(-7200) == "قبل ساعتين"


def test_a_refusal_names_its_field_in_the_readers_language():
    sentence = Localizer("th", UTC).refusal(Refusal("too_long", field="description", limit=2000))
    assert sentence == "\u2068คำอธิบาย\u2069 ยาวได้ไม่เกิน 2,000 ตัวอักษร"


@pytest.mark.parametrize(
    ("header", "language"),
    [
        ("ar-EG,ar;q=0.9,en;q=0.8", "ar"),
        ("fr, en;q=0.3, TH-th; q=0.7", "th"),
        ("th;q=0, de", None),
        ("ar;q=high, en;q=0.1", "en"),
        ("", None),
    ],
)
def test_accept_language(header, language):
    assert accepted_language(header) == language
