"""Templates, and the rules that the seller keeps for all text."""

import re
import unicodedata
from collections.abc import Container, Iterable
from itertools import count

from clipferry.domain.clips.clip import Kind
from clipferry.domain.text import standard_text
from clipferry.domain.text.templates import variables_in
from clipferry.domain.value import Value

STANDARD = "standard"
NUMBERED_SHORT = "short-link"
"""Gives the product's number, and points to the page of links on the channel's profile."""
_LAST_HASHTAGS = re.compile(r"(?: (?:\{hashtags\}|#(?!\{link_number\}|\d+(?: |$))\S+))*$")
"""`#7` is a number, and no hashtag."""
_ENGLISH = "-en"
"""Ends the name of a built-in template's English counterpart."""


def name_key(name: str) -> str:
    """Names that differ only in letter case or spacing are the same name."""
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())


class Template(Value):
    name: str
    titles: tuple[str, ...]
    description: str
    tags: tuple[str, ...] = ()
    category: str = ""
    language: str = "th"
    caption: str = ""
    """What a built-in template is called on screen. Its name is made for typing."""

    @property
    def label(self) -> str:
        return self.caption or self.name

    @property
    def gives_link_number(self) -> bool:
        return any("link_number" in variables_in(text) for text in (*self.titles, self.description))

    @property
    def disclosure(self) -> str:
        return standard_text.wording(self.language).disclosure

    def title_for(self, video_number: int) -> str:
        """The titles take turns. From their second round the number keeps them from repeating."""
        lap, turn = divmod(video_number - 1, len(self.titles))
        title = self.titles[turn]
        if lap and "video_number" not in variables_in(title):
            part = standard_text.wording(self.language).part
            return _LAST_HASHTAGS.sub(lambda hashtags: part + hashtags[0], title, count=1)
        return title


class TagRule(Value):
    word: str
    tags: tuple[str, ...]


class ChannelTemplate(Value):
    """One channel's default for one kind of clip."""

    channel_id: str
    kind: Kind
    name: str


class TextRules(Value):
    video_template: str = STANDARD
    short_template: str = STANDARD
    channel_templates: tuple[ChannelTemplate, ...] = ()
    tag_rules: tuple[TagRule, ...] = ()
    medical_words: tuple[str, ...] | None = None
    """None stands for the built-in list, which a new release may improve."""

    def default_for(self, kind: Kind) -> str:
        return self.short_template if kind is Kind.SHORT else self.video_template

    def own_default(self, kind: Kind, channel_id: str | None) -> str | None:
        own = (each for each in self.channel_templates if (each.channel_id, each.kind) == (channel_id, kind))
        return next((each.name for each in own), None)


NEW_INSTALL_RULES = TextRules.model_construct(short_template=NUMBERED_SHORT)

_STANDARDS = tuple(
    Template(
        name=name,
        caption=wording.caption,
        category="General",
        language=language,
        titles=("{short_name}",),
        description=wording.description,
    )
    for name, language, wording in (
        (STANDARD, "th", standard_text.THAI),
        (STANDARD + _ENGLISH, "en", standard_text.ENGLISH),
    )
)


class Library:
    """Every template by its name. One of the seller's own hides the built-in one of the same name."""

    def __init__(
        self,
        built_in: Iterable[Template] = (),
        own: Iterable[Template] = (),
        rules: TextRules | None = None,
        built_in_medical_words: tuple[str, ...] = (),
    ) -> None:
        self.rules = rules or TextRules()
        self.own = tuple(own)
        chosen_words = self.rules.medical_words
        self.medical_words = built_in_medical_words if chosen_words is None else chosen_words
        self._built_in = {name_key(each.name): each for each in (*_STANDARDS, *built_in)}
        self._own = {name_key(each.name): each for each in self.own}
        self._by_name = self._own | {
            key: each for key, each in self._built_in.items() if key not in self._own
        }
        self._by_label = {name_key(each.label): each for each in self._by_name.values()}

    def all(self) -> list[Template]:
        """The seller's own come first."""
        return list(self._by_name.values())

    def find(self, name: str) -> Template | None:
        """By its name, or by what it is called on screen."""
        key = name_key(name)
        return self._by_name.get(key) or self._by_label.get(key)

    def is_own(self, name: str) -> bool:
        return name_key(name) in self._own

    def original(self, name: str) -> Template | None:
        """The built-in template of this name, whether or not it is hidden."""
        return self._built_in.get(name_key(name))

    def default(self, kind: Kind, language: str | None = None, channel_id: str | None = None) -> Template:
        name = self.rules.own_default(kind, channel_id) or self.rules.default_for(kind)
        return self.in_language(self.find(name) or self._by_name[STANDARD], language)

    def in_language(self, template: Template, language: str | None) -> Template:
        """A language that is stated, and is not Thai, gets the English counterpart where there is one."""
        if language and not language.startswith("th"):
            return self.find(template.name + _ENGLISH) or template
        return template

    def free_name(self, name: str, also_taken: Container[str] = ()) -> str:
        """The name itself, or the first of "name 2", "name 3"… that no template has."""
        names = (name if number == 1 else f"{name} {number}" for number in count(1))
        return next(each for each in names if self.find(each) is None and each not in also_taken)
