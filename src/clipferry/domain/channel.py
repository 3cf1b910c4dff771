from clipferry.domain.value import Value


class Channel(Value):
    id: str
    title: str
    uploads_playlist: str = ""
    allows_long_videos: bool = True
    signed_in: bool = True
