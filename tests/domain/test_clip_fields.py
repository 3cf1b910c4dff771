"""A row of the table of editable fields has its lines in the models and in YouTube's JSON."""

import pytest

from clipferry.domain.clips.fields import CLIP_FIELDS, PLAIN_FIELDS, ClipField, Control, FieldChoice, Parser
from clipferry.domain.clips.metadata import Metadata, PlainValues
from clipferry.domain.editing.change import Change
from clipferry.domain.editing.edit_rules import unknown_choice
from clipferry.domain.problems import Refusal
from clipferry.intake.fields import choice_field
from clipferry.intake.options import read_options
from clipferry.intake.section import Section
from clipferry.youtube.resources import LiveVideo, video_body

YES_OR_NO = {True: FieldChoice("Yes", "ใช่"), False: FieldChoice("No")}
RATINGS = ClipField("ratings", "Show ratings", Parser.CHOICE, Control.DROPDOWN, YES_OR_NO)


def test_the_models_have_the_tables_fields():
    assert set(PlainValues.model_fields) == {field.name for field in PLAIN_FIELDS}
    assert set(PlainValues.model_fields) <= set(Metadata.model_fields)
    assert set(CLIP_FIELDS) <= set(Change.model_fields)


@pytest.mark.parametrize("field", PLAIN_FIELDS, ids=lambda field: field.name)
def test_each_choice_is_read_from_a_config_sent_to_youtube_and_read_back(field):
    usual = Metadata(title="Fan")
    live = LiveVideo(video_body(usual))
    for value, choice in field.choices.items():
        said = read_options(Section({field.short_name: choice.label}, "config.json"))
        assert getattr(said, field.name) == value
        wanted = usual.model_copy(update={field.name: value})
        assert LiveVideo(video_body(wanted)).over(usual) == wanted
        assert LiveVideo(live.changed_parts(usual, wanted)).over(usual) == wanted


@pytest.mark.parametrize(("written", "meant"), [(False, False), ("no", False), ("ใช่", True)])
def test_a_choice_is_read_by_value_label_or_spelling(written, meant):
    assert Section({"ratings": written}, "config.json").read(choice_field(RATINGS), "ratings") is meant


@pytest.mark.parametrize("written", ["maybe", "_"])
def test_a_value_that_is_no_choice_is_refused_with_the_choices(written):
    with pytest.raises(Refusal, match="bad_choice") as refused:
        Section({"ratings": written}, "config.json").read(choice_field(RATINGS), "ratings")
    told = {"key": "ratings", "value": written, "known": "True, False"}
    assert refused.value.problem.values == told | {"file": "config.json"}
    assert unknown_choice(RATINGS, written).values == told
