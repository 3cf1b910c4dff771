"""Inputs that once broke a parser, or took it minutes. scripts/fuzz.py looks for more."""

import pytest

from clipferry.domain.clips import metadata
from clipferry.domain.text import templates


@pytest.mark.parametrize(
    "template",
    [
        "price " * 150_000 + "x{price}",
        "{product_name}" * 70_000,
        "".join(f"{{v{n}}}" for n in range(100_000)),
    ],
    ids=["labels", "variables", "unknown variables"],
)
def test_a_huge_template_is_too_long_without_being_filled_in(template):
    text, problems = templates.render(template, {"price": "", "product_name": "a" * 20_000}, templates.TITLE)
    assert template.startswith(text)
    assert [(problem.code, problem.values["length"]) for problem in problems] == [
        ("title_too_long", len(template))
    ]


def test_a_long_run_of_labels_loses_only_those_beside_the_gap():
    text, _ = templates.render("ลด" * 4000 + "{discount}", {"discount": ""}, templates.COMMENT)
    assert text == "ลด" * 3992


def test_a_huge_value_is_shortened():
    text, problems = templates.render("{product_name}", {"product_name": "ก" * 300_000}, templates.TITLE)
    assert (text, [problem.code for problem in problems]) == ("ก" * 99 + "…", ["title_shortened"])


def test_each_of_very_many_tags_is_measured_once(monkeypatch):
    tags, measured = [f"t{number:04}" for number in range(5000)], []
    monkeypatch.setattr(metadata, "utf16_length", lambda tag: measured.append(tag) or len(tag))
    assert metadata.fit_tags(tags) == (tuple(tags[:83]), tuple(tags[83:]))
    assert len(measured) <= 2 * len(tags)
