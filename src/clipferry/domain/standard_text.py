"""The title and description of a clip for which the seller wrote none."""

from clipferry.domain.value import Value


class Template(Value):
    name: str
    title: str
    later_title: str
    """For a product's second clip and on, since repeated titles put a channel at risk."""
    description: str
    disclosure: str


STANDARD_TH = Template(
    name="standard",
    title="{product_name}",
    later_title="{product_name} ตอนที่ {video_number}",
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
)

STANDARD_EN = Template(
    name="standard-en",
    title="{product_name}",
    later_title="{product_name}, part {video_number}",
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
)

TEMPLATES = {template.name: template for template in (STANDARD_TH, STANDARD_EN)}
