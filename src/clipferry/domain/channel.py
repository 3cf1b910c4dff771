from pydantic import Field

from clipferry.domain.value import Value


class Channel(Value):
    id: str
    title: str
    uploads_playlist: str = ""
    allows_long_videos: bool = True
    signed_in: bool = True


class OAuthClient(Value):
    """The user's own client, from their `client_secret.json`."""

    client_id: str = Field(min_length=1)
    client_secret: str = Field(min_length=1, repr=False)
    auth_uri: str
    token_uri: str
    project_id: str = ""

    @property
    def project(self) -> str:
        """Whose quota it spends. A client id starts with its project's number."""
        return self.project_id or self.client_id.partition("-")[0]
