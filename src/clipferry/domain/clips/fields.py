"""The table of a clip's editable fields. The config reader, the forms, edits and `edit`'s flags read it.

A new field is a row here, a line in `Metadata` and in `PlainValues`, and one in `youtube/resources.py`.
`--help` reads the table, so this module must not import pydantic.
"""

from collections.abc import Mapping
from enum import Enum, auto
from typing import Any, NamedTuple

from clipferry.domain.text.translatable import translatable


class Parser(Enum):
    """How a field is read from a config file. `intake/fields.py` has the function for each."""

    LINE = auto()
    TEXT = auto()
    TAGS = auto()
    PRIVACY = auto()
    CHOICE = auto()


class Control(Enum):
    """How a form shows a field."""

    DROPDOWN = auto()
    CUSTOM = auto()
    """The forms and the rules of an edit have code of their own for it."""


class FieldChoice(NamedTuple):
    label: str
    spellings: str = ""
    """What may be written for it besides its value and its English label, with `|` between."""


class ClipField(NamedTuple):
    name: str
    """In the models, in JSON and in a config file."""
    label: str
    parser: Parser | None
    """None where the config reader has code of its own for it."""
    control: Control = Control.CUSTOM
    choices: Mapping[Any, FieldChoice] = {}
    """By value."""
    metavar: str | None = None
    alias: str = ""

    @property
    def short_name(self) -> str:
        """For its flag, and in an edit's preview."""
        return self.alias or self.name

    @property
    def config_keys(self) -> tuple[str, ...]:
        return (self.name, self.alias) if self.alias else (self.name,)

    def label_of(self, value: object) -> str:
        """YouTube may report a value that is none of the choices."""
        return self.choices[value].label if value in self.choices else str(value)


CATEGORIES = {
    "1": FieldChoice(translatable("Film & Animation"), "ภาพยนตร์และแอนิเมชัน|ภาพยนตร์และแอนิเมชั่น"),
    "2": FieldChoice(translatable("Autos & Vehicles"), "ยานยนต์และพาหนะ|รถยนต์และยานพาหนะ|ยานยนต์"),
    "10": FieldChoice(translatable("Music"), "เพลง|ดนตรี"),
    "15": FieldChoice(translatable("Pets & Animals"), "สัตว์เลี้ยงและสัตว์|สัตว์และสัตว์เลี้ยง|สัตว์เลี้ยง"),
    "17": FieldChoice(translatable("Sports"), "กีฬา"),
    "19": FieldChoice(translatable("Travel & Events"), "การเดินทางและกิจกรรม|การท่องเที่ยวและกิจกรรม|ท่องเที่ยว"),
    "20": FieldChoice(translatable("Gaming"), "เกม|การเล่นเกม"),
    "22": FieldChoice(translatable("People & Blogs"), "บุคคลและบล็อก|ผู้คนและบล็อก"),
    "23": FieldChoice(translatable("Comedy"), "ตลก"),
    "24": FieldChoice(translatable("Entertainment"), "บันเทิง|ความบันเทิง"),
    "25": FieldChoice(translatable("News & Politics"), "ข่าวและการเมือง|ข่าวสารและการเมือง"),
    "26": FieldChoice(translatable("Howto & Style"), "วิธีการและสไตล์|วิธีปฏิบัติและรูปแบบ"),
    "27": FieldChoice(translatable("Education"), "การศึกษา"),
    "28": FieldChoice(translatable("Science & Technology"), "วิทยาศาสตร์และเทคโนโลยี"),
}

CLIP_FIELDS = {
    field.name: field
    for field in (
        ClipField("title", translatable("Title"), Parser.LINE, metavar="T"),
        ClipField("description", translatable("Description"), Parser.TEXT, metavar="D"),
        ClipField("tags", translatable("Tags"), Parser.TAGS, metavar="A,B"),
        ClipField(
            "category_id",
            translatable("Category"),
            Parser.CHOICE,
            Control.DROPDOWN,
            CATEGORIES,
            metavar="ID",
            alias="category",
        ),
        ClipField("privacy", translatable("Privacy"), Parser.PRIVACY),
        ClipField("publish_at", translatable("Publish time"), None, metavar="TIME"),
        ClipField("playlist", translatable("Playlist"), None, metavar="NAME"),
        ClipField("template", translatable("Template"), Parser.LINE, metavar="NAME"),
    )
}
PLAIN_FIELDS = tuple(field for field in CLIP_FIELDS.values() if field.control is not Control.CUSTOM)
"""Those whose value goes to YouTube as it is. No code but this table needs to know them."""
