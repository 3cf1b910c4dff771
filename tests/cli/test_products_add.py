import io
import json
import sys
from pathlib import Path

from jsonschema import validate

from tests.intake.test_schema import SCHEMA
from tests.support.videos import make_clip, make_product

LINK = "https://s.shopee.co.th/EXAMPLE01"
NAME = "【ส่งไว】หม้อทอด 🔥 หม้อทอดไร้น้ำมัน"


def share(price):
    return f"ลองดู {NAME} ในราคา ฿{price} ที่ Shopee {LINK}"


def test_a_share_text_becomes_a_product_whose_clips_have_a_short_title(clipferry, tmp_path, monkeypatch):
    def add(*texts):
        return clipferry("products", "add", *texts, "--into", tmp_path / "shop", "--json")

    def clips():
        return clipferry("check", folder, old, "--json").json["clips"]

    first = add(share("1.3พัน"), share("1.3พัน")).json
    assert (first["created"], first["repeats"], first["problems"][0]["code"]) == (1, 1, "price_rounded")
    folder, old = Path(first["products"][0]["folder"]), make_product(tmp_path / "old", NAME + "!")
    validate(json.loads((folder / "config.json").read_bytes()), SCHEMA)
    make_clip(folder / "a.mp4", seconds=2)
    by_title = {clip["title"]: clip["description"] for clip in clips()}
    assert by_title.keys() == {"หม้อทอด", NAME + "!"}
    assert f"{NAME}\nราคาประมาณ 1,300 บาท" in by_title["หม้อทอด"]

    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(share("1,290").encode("utf-16"))))
    assert add("-").json["updated"] == 1
    assert add(*share("1.3พัน").split()).json["unchanged"] == add(LINK).json["unchanged"] == 1
    assert any("ราคา 1,290 บาท" in clip["description"] for clip in clips())

    assert add(LINK + "x").json["problems"][0]["code"] == "pasted_without_name"
    refused = add("พัดลม 199 บาท")
    assert (refused.status, "no link" in refused.err) == (1, True)
    assert len(list((tmp_path / "shop").iterdir())) == 2
