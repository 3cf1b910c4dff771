from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from clipduel.rules import ranking, results, search_terms
from clipduel.rules.ranking import FeedCandidate, ViewerPreferences
from clipduel.rules.settings import DAY, Settings, SettingsError, load_settings

AVERAGES = st.just(Fraction(0)) | st.fractions(1, 5)
PLAIN = FeedCandidate(1, "en", "GB", "other", "", "a plain title", 1, 2, 0, 0, 0, 0, 0, 0)
TASTE = ViewerPreferences("th", "TH", frozenset({7}), {"music": 1}, {"กาแฟ": 1}, frozenset({8}))


@given(st.integers(0, 10**12), AVERAGES, AVERAGES)
def test_shares_add_up_and_are_within_a_cent_of_fair(cents, creator, opponent):
    shares = results.share_out(cents, creator, opponent, 20)
    assert sum(shares) == cents
    assert min(shares) >= 0
    assert shares.platform == cents // 5
    assert abs(shares.creator * opponent - shares.opponent * creator) <= (creator + opponent) / 2


def test_unrated_sides_share_evenly():
    assert results.share_out(100, Fraction(0), Fraction(0), 20) == (20, 40, 40)


@pytest.mark.parametrize(
    ("ratings", "outcome", "change"),
    [
        ((1500, 1500), "creator", 16),
        ((1500, 1500), "draw", 0),
        ((1900, 1500), "opponent", -29),
        ((1500, 1900), "draw", 13),
    ],
)
def test_elo(ratings, outcome, change):
    assert results.elo_change(*ratings, outcome, 32) == change


@pytest.mark.parametrize(
    ("factor", "change"),
    [
        ("language", {"language": "th"}),
        ("country", {"country": "TH"}),
        ("recency", {"at": 9 * DAY}),
        ("follows", {"opponent_id": 7}),
        ("views", {"views": 50}),
        ("rating", {"star_total": 9, "star_count": 2}),
        ("categories", {"category": "music"}),
        ("likes", {"likes": 3}),
        ("searches", {"search_text": "ดวลกาแฟสด"}),
        ("likeness", {"creator_id": 8}),
    ],
)
def test_each_factor_lifts_a_duel_by_its_own_weight(factor, change):
    duels = [PLAIN._replace(**change), PLAIN._replace(id=2)]
    assert ranking.ranked(duels, TASTE, 10 * DAY, Settings()) == [1, 2]
    assert ranking.ranked(duels, TASTE, 10 * DAY, Settings(**{f"weight_{factor}": 0})) == [2, 1]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("CAFÉ", "cafe"),
        ("أَحْمَــد", "احمد"),
        ("قهوة ٣", "قهوه 3"),
        ("น้ำ", "นํ้า"),
        ("เเมว", "แมว"),
        ("กา\u200bแฟ", "กาแฟ"),
    ],
)
def test_spellings_of_one_word_are_the_same(one, other):
    assert search_terms.folded(one) == search_terms.folded(other)


def test_thai_tones_tell_words_apart():
    assert search_terms.folded("ข้าว") != search_terms.folded("ข่าว")


def test_settings_come_from_the_file_then_the_environment(tmp_path):
    (file := tmp_path / "settings.toml").write_text("\ufeffelo_k = 24\npending_duels = 5", "utf-8")
    settings = load_settings(file, {"CLIPDUEL_ELO_K": "10"})
    assert (settings.elo_k, settings.pending_duels, settings.duel_seconds) == (10, 5, 7200)
    with pytest.raises(SettingsError, match="CLIPDUEL_GRACE_SECONDS"):
        load_settings(file, {"CLIPDUEL_GRACE_SECONDS": "nan"})
    for text, words_in_error in (("elo = 1", "elo in"), ("elo_k =", "cannot be read")):
        file.write_text(text)
        with pytest.raises(SettingsError, match=words_in_error):
            load_settings(file, {})
