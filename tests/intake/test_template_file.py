import json

import pytest

from clipferry.domain.problems import Refusal
from clipferry.domain.text.template_library import Template
from clipferry.features.templates.template_file import MAX_FILE_BYTES, MAX_TEMPLATES, as_json, read_templates

MINE = Template(
    name="ของฉัน", titles=("รีวิว {product_name}", "ข"), description="ก\n\n{price}", tags=("ดี", "ถูก")
)
TEXT = as_json([MINE]).decode()


def read(tmp_path, content):
    file = tmp_path / "t.json"
    file.write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_templates(file)


@pytest.mark.parametrize(
    "content",
    [
        TEXT,
        TEXT.encode("utf-16"),
        TEXT.replace("\n", "\r\n").encode("cp874"),
        "// mine\n" + TEXT.replace('"name"', "“Name”").replace('"th",', '"th",,').replace(",,", ","),
        json.dumps(json.loads(TEXT)["templates"] * 2),
        json.dumps(
            {"name": "ของฉัน", "title": MINE.titles, "description": ["ก\n", "{price}"], "tags": "ดี, ถูก"}
        ),
    ],
    ids=["as written", "utf-16", "windows", "by hand", "a list, twice", "one alone"],
)
def test_every_saving_gives_the_same_template(tmp_path, content):
    assert read(tmp_path, content) == ([MINE], [])


@pytest.mark.parametrize(
    ("content", "code"),
    [
        ("", "not_templates"),
        ('{"prod_detail": {"prod_name": "x"}}', "not_templates"),
        ("[1]", "not_templates"),
        ('[{"name": "x"}]', "template_incomplete"),
        ('[{"name": "x", "title": "a"}, {"name": "X", "title": "b"}]', "template_twice"),
        (TEXT[:60], "config_cut_short"),
        (TEXT.encode().replace(b"name", b"\xff"), "config_damaged_letters"),
        ("[" * 100, "config_too_deep"),
        (json.dumps([{}] * (MAX_TEMPLATES + 1)), "templates_too_large"),
        (" " * (MAX_FILE_BYTES + 1), "templates_too_large"),
        ("[" + '"",' * 1_000_000, "templates_too_large"),
        (TEXT + "\t" * 2_000_000 + "// too long to mend", "config_syntax"),
    ],
    ids=range(12),
)
def test_a_bad_file_is_refused_by_name(tmp_path, content, code):
    with pytest.raises(Refusal) as refused:
        read(tmp_path, content)
    assert (refused.value.problem.code, refused.value.problem.values["file"]) == (code, "t.json")


def test_a_misspelt_key_gets_a_suggestion(tmp_path):
    _, (warning,) = read(tmp_path, TEXT.replace("description", "descripton"))
    assert warning.values["suggestion"] == "description"
