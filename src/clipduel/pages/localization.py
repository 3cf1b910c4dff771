"""Translation, and the formatting of numbers and times, for one language and time zone."""

import gettext
import io
from dataclasses import dataclass
from datetime import datetime, tzinfo
from decimal import Decimal
from functools import cache
from pathlib import Path

from babel import Locale, dates, numbers
from babel.messages import Catalog, mofile, pofile

from clipduel.pages.labels import LABELS
from clipduel.rules.models import LANGUAGES
from clipduel.rules.refusals import REFUSALS, Refusal

TRANSLATIONS = Path(__file__).parent / "i18n"
BUDDHIST_ERA = 543
NOT_COUNTRIES = {"EU", "EZ", "QO", "UN", "XA", "XB", "ZZ"}


@cache
def catalog_of(language: str) -> Catalog:
    catalog = Catalog(locale=language, fuzzy=False)
    for file in sorted((TRANSLATIONS / language).glob("*.po")):
        with file.open("rb") as stream:
            for message in pofile.read_po(stream, locale=language):
                if message.id:
                    catalog[message.id] = message
    return catalog


@cache
def _translations(language: str) -> gettext.GNUTranslations:
    compiled = io.BytesIO()
    mofile.write_mo(compiled, catalog_of(language))
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)


@cache
def countries_in(language: str) -> dict[str, str]:
    names = {str(code): name for code, name in Locale(language).territories.items()}
    codes = [code for code in names if code.isalpha() and code not in NOT_COUNTRIES]
    return {code: names[code] for code in sorted(codes, key=lambda code: _filed_under(names[code]))}


def _filed_under(name: str) -> str:
    """Thai files a word under its consonant, even where a vowel is written first."""
    return name[1] + name[0] + name[2:] if name[0] in "เแโใไ" else name.replace("Å", "A")


def accepted_language(header: str) -> str | None:
    """The language of ours that an `Accept-Language` header likes best."""
    best, best_weight = None, 0.0
    for wish in header.lower().replace(" ", "").split(","):
        tag, _, quality = wish.partition(";q=")
        language = tag.partition("-")[0]
        try:
            weight = float(quality or 1)
        except ValueError:
            continue
        if language in LANGUAGES and weight > best_weight:
            best, best_weight = language, weight
    return best


@dataclass(frozen=True)
class Localizer:
    """Translates and formats for one reader. All of it is plain text, which templates escape."""

    language: str
    zone: tzinfo
    currency: str = "USD"

    @property
    def direction(self) -> str:
        return Locale(self.language).text_direction

    @property
    def languages(self) -> dict[str, str]:
        return {code: Locale(code).languages[code] for code in LANGUAGES}

    @property
    def countries(self) -> dict[str, str]:
        return countries_in(self.language)

    def gettext(self, english: str, /, **values: object) -> str:
        return self._filled(_translations(self.language).gettext(english), values)

    def ngettext(self, one: str, many: str, count: int, /) -> str:
        return self._filled(_translations(self.language).ngettext(one, many, count), {"count": count})

    def label(self, group: str, key: str, /, **values: object) -> str:
        """A key without a label, such as a reason that someone typed, stands for itself."""
        return self.gettext(LABELS[group][key], **values) if key in LABELS[group] else key

    def labels(self, group: str, without: str = "") -> dict[str, str]:
        return {key: self.label(group, key) for key in LABELS[group] if key != without}

    def refusal(self, refusal: Refusal) -> str:
        values = {
            name: self.label(name, str(value)) if name in LABELS else value
            for name, value in refusal.values.items()
        }
        return self.gettext(REFUSALS[refusal.code][1], **values)

    def number(self, value: float) -> str:
        return numbers.format_decimal(value, "#,##0.##", locale=self.language)

    def money(self, cents: int) -> str:
        """With the currency's code, since a symbol such as US$ is turned round in Arabic."""
        amount = numbers.format_decimal(Decimal(cents) / 100, "#,##0.00", locale=self.language)
        return f"{amount}\N{NO-BREAK SPACE}{self.currency}"

    def span(self, seconds: float) -> str:
        return dates.format_timedelta(round(seconds), threshold=1.5, locale=self.language)

    def relative(self, seconds: float) -> str:
        """Such as "3 minutes ago", or "in 2 hours" for a positive number."""
        if -60 < seconds <= 0:
            return self.gettext("just now")
        return dates.format_timedelta(round(seconds), threshold=1, add_direction=True, locale=self.language)

    def when(self, time: float) -> str:
        moment = datetime.fromtimestamp(time, self.zone)
        year = moment.year + (BUDDHIST_ERA if self.language == "th" else 0)
        day = dates.format_date(moment, "d MMM", locale=self.language)
        hour = dates.format_time(moment, "short", tzinfo=self.zone, locale=self.language)
        return f"{day} {year} {hour}" + (" UTC" if str(self.zone) == "UTC" else "")

    def datetime_local(self, time: float) -> str:
        """The value of an `<input type="datetime-local">`."""
        return datetime.fromtimestamp(time, self.zone).strftime("%Y-%m-%dT%H:%M")

    def _filled(self, sentence: str, values: dict[str, object]) -> str:
        if not values:
            return sentence
        # The isolates keep a Latin name from reordering an Arabic sentence, and the other way round.
        return sentence.format_map(
            {
                name: self.number(value) if isinstance(value, int | float) else f"\u2068{value}\u2069"
                for name, value in values.items()
            }
        )
