"""Sign-in: consent, the code exchange with PKCE, refresh, revoking, and the check of each call's token."""

import hashlib
from base64 import b64decode, urlsafe_b64encode
from datetime import timedelta
from urllib.parse import urlencode

from clipferry.practice import pages
from clipferry.practice.http_messages import Reply, Request, json_reply, oauth_refusal, refusal
from clipferry.practice.identity import CHANNELS_BY_ID, CLIENT_ID, CLIENT_SECRET
from clipferry.practice.records import GrantRecord, ServerState, new_id
from clipferry.practice.values import is_loopback, parse_fields

SCOPE = "https://www.googleapis.com/auth/youtube.force-ssl"
_TOKEN_SECONDS = 3600
_CONSENT_FIELDS = {"client_id": CLIENT_ID, "response_type": "code", "code_challenge_method": "S256"}


def consent(state: ServerState, request: Request) -> Reply:
    query = request.query
    for name, value in _CONSENT_FIELDS.items():
        if query.get(name) != value:
            raise oauth_refusal(400, "invalid_request", f"{name} must be {value}.")
    for name in ("redirect_uri", "scope", "code_challenge"):
        if name not in query:
            raise oauth_refusal(400, "invalid_request", f"Missing required parameter: {name}")
    target = query["redirect_uri"]
    if not (target.startswith("http://") and target.isascii() and is_loopback(target)):
        raise oauth_refusal(400, "redirect_uri_mismatch", "redirect_uri must be on loopback.")

    if "deny" in query:
        outcome = {"error": "access_denied"}
    elif query.get("login_hint") in CHANNELS_BY_ID:
        given = state.consents.add(
            new_id(40),
            channel_id=query["login_hint"],
            scope=query["scope"] if state.rules.grant_scope else "openid",
            redirect_uri=target,
            challenge=query["code_challenge"],
        )
        outcome = {"code": given.id, "scope": given.scope}
    else:
        return pages.consent(query)
    if "state" in query:
        outcome["state"] = query["state"]
    return Reply(302, {"Location": target + ("&" if "?" in target else "?") + urlencode(outcome)})


def token(state: ServerState, request: Request) -> Reply:
    form = parse_fields(request.content.decode(errors="replace"))
    if _client(request, form) != f"{CLIENT_ID}:{CLIENT_SECRET}":
        raise oauth_refusal(401, "invalid_client", "The OAuth client was not found.")
    match form.get("grant_type"):
        case "authorization_code":
            grant = _exchange(state, form)
            extra = {"refresh_token": grant.refresh_token}
        case "refresh_token":
            grant, extra = _refreshed(state, form), {}
        case _:
            raise oauth_refusal(400, "unsupported_grant_type", "Invalid grant_type.")
    now, access_token = state.now(), new_id(40, "ya29.")
    grant.access_tokens = {old: end for old, end in grant.access_tokens.items() if end > now}
    grant.access_tokens[access_token] = now + timedelta(seconds=_TOKEN_SECONDS)
    grant.save()
    issued = {"access_token": access_token, "expires_in": _TOKEN_SECONDS, "token_type": "Bearer"}
    if grant.ends_at:
        issued["refresh_token_expires_in"] = int((grant.ends_at - now).total_seconds())
    return json_reply({**issued, "scope": grant.scope, **extra})


def revoke(state: ServerState, request: Request) -> Reply:
    given = (request.query | parse_fields(request.content.decode(errors="replace"))).get("token")
    for grant in state.grants.all():
        if given == grant.refresh_token or given in grant.access_tokens:
            revoke_channel(state, grant.channel_id)
            return json_reply({})
    raise oauth_refusal(400, "invalid_token", "Token expired or revoked")


def revoke_channel(state: ServerState, channel_id: str) -> None:
    for grant in state.grants.all():
        if grant.channel_id == channel_id:
            state.grants.remove(grant)


def expire_access_token(state: ServerState, request: Request) -> None:
    for grant in state.grants.all():
        if grant.access_tokens.pop(_bearer(request), None):
            grant.save()


def channel_of(state: ServerState, request: Request) -> str:
    bearer, now = _bearer(request), state.now()
    grant = next((grant for grant in state.grants.all() if grant.access_tokens.get(bearer, now) > now), None)
    if grant is None:
        refused = refusal(401, "authError", "Invalid Credentials")
        refused.reply.headers["WWW-Authenticate"] = 'Bearer realm="practice", error="invalid_token"'
        raise refused
    if SCOPE not in grant.scope.split():
        raise refusal(403, "insufficientPermissions", "Insufficient Permission")
    return grant.channel_id


def _bearer(request: Request) -> str:
    scheme, _, credentials = request.headers.get("Authorization", "").partition(" ")
    return credentials if scheme == "Bearer" else ""


def _client(request: Request, form: dict[str, str]) -> str:
    scheme, _, credentials = request.headers.get("Authorization", "").partition(" ")
    if scheme != "Basic":
        return f"{form.get('client_id')}:{form.get('client_secret')}"
    try:
        return b64decode(credentials).decode()
    except ValueError:
        return ""


def _exchange(state: ServerState, form: dict[str, str]) -> GrantRecord:
    given = state.consents.get(form.get("code", ""))
    if given is None:
        raise oauth_refusal(400, "invalid_grant", "Malformed auth code.")
    state.consents.remove(given)
    digest = hashlib.sha256(form.get("code_verifier", "").encode()).digest()
    if urlsafe_b64encode(digest).rstrip(b"=").decode() != given.challenge:
        raise oauth_refusal(400, "invalid_grant", "Invalid code verifier.")
    if form.get("redirect_uri") != given.redirect_uri:
        raise oauth_refusal(400, "redirect_uri_mismatch", "Bad Request")
    life = state.rules.sign_in_seconds
    return state.grants.add(
        new_id(16),
        channel_id=given.channel_id,
        scope=given.scope,
        refresh_token=new_id(40, "1//"),
        ends_at=state.now() + timedelta(seconds=life) if life else None,
    )


def _refreshed(state: ServerState, form: dict[str, str]) -> GrantRecord:
    for grant in state.grants.all():
        has_ended = grant.ends_at and grant.ends_at <= state.now()
        if grant.refresh_token == form.get("refresh_token") and not has_ended:
            return grant
    raise oauth_refusal(400, "invalid_grant", "Token has been expired or revoked.")
