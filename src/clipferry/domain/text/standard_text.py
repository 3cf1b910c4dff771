"""The words of a clip for which the seller wrote none, and chose no template."""

from typing import NamedTuple


class Wording(NamedTuple):
    caption: str
    part: str
    """Follows a title that would otherwise repeat, which puts a channel at risk."""
    description: str
    disclosure: str
    about: str
    """Stands before a rounded price."""


THAI = Wording(
    caption="มาตรฐาน",
    part=" ตอนที่ {video_number}",
    description="""\
🛒 สั่งซื้อ: {shopee_link}
โค้ดส่วนลด: {discount_code}
{other_links}

{product_name}
{short_description}
ราคา {price} บาท ลด {discount}

{long_description}

{disclosure}""",
    disclosure="ลิงก์ในคลิปนี้เป็นลิงก์ Affiliate ช่องอาจได้รับค่าคอมมิชชันเมื่อมีการสั่งซื้อผ่านลิงก์",
    about="ประมาณ",
)

ENGLISH = Wording(
    caption="Standard text",
    part=", part {video_number}",
    description="""\
🛒 Order here: {shopee_link}
Discount code: {discount_code}
{other_links}

{product_name}
{short_description}
Price: {price} baht
Discount: {discount}

{long_description}

{disclosure}""",
    disclosure="These are affiliate links: the channel may earn a commission when you order through them.",
    about="about",
)


def wording(language: str) -> Wording:
    return THAI if language.startswith("th") else ENGLISH
