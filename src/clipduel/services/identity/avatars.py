"""Profile pictures."""

import io

from PIL import Image, ImageOps
from sqlalchemy import delete, insert

from clipduel.rules import roles
from clipduel.rules.models import Person
from clipduel.rules.refusals import Refusal
from clipduel.services import throttling
from clipduel.services.site import Site
from clipduel.store import lookups
from clipduel.store.tables import avatars, people

_SIZE = (256, 256)
_MOST_PIXELS = 85_000_000
_MOST_DECODED_PIXELS = 25_000_000


def save(site: Site, me: Person, data: bytes) -> None:
    with site.database.write() as link:
        throttling.spend_action(site, link, me)
    png = _thumbnail(data)
    with site.database.write() as link:
        link.execute(delete(avatars).where(avatars.c.person_id == me.id))
        link.execute(insert(avatars).values(person_id=me.id, png=png))
        lookups.increment(link, people, me.id, avatar_version=1)


def remove(site: Site, me: Person) -> None:
    with site.database.write() as link:
        link.execute(delete(avatars).where(avatars.c.person_id == me.id))
        lookups.update_row(link, people, me.id, avatar_version=0)


def png_of(site: Site, viewer: Person | None, username: str) -> bytes:
    """A suspended person's picture is shown only to staff."""
    with site.database.read() as link:
        person = lookups.person_by_username(link, username)
        found = lookups.find_row(link, avatars, person_id=person.id)
    if found is None or (person.is_suspended and not roles.has(viewer, "moderator")):
        raise Refusal("not_found")
    return bytes(found.png)


def _thumbnail(data: bytes) -> bytes:
    """A square PNG of the pixels alone: a photo's other data may say where it was taken."""
    try:
        with Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "WEBP")) as image:
            pixels = image.width * image.height
            # A JPEG can be decoded at an eighth of its size, so a phone's largest photo costs little.
            image.draft(None, _SIZE)
            if pixels > _MOST_PIXELS or image.width * image.height > _MOST_DECODED_PIXELS:
                raise Refusal("bad_image")
            square = ImageOps.fit(ImageOps.exif_transpose(image).convert("RGBA"), _SIZE)
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        raise Refusal("bad_image") from error
    square.info.clear()
    square.save(png := io.BytesIO(), "PNG")
    return png.getvalue()
