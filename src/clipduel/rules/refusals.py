"""The errors that a request can meet: each code with its HTTP status and its English message."""

REFUSALS: dict[str, tuple[int, str]] = {
    "invalid": (422, "{field} is not valid."),
    "required": (422, "{field} must be filled in."),
    "too_long": (422, "{field} may have at most {limit} characters."),
    "too_short": (422, "{field} needs at least {limit} characters."),
    "bad_characters": (422, "{field} holds characters that cannot be stored."),
    "out_of_range": (422, "{field} must be a whole number from {low} to {high}."),
    "not_a_choice": (422, "{field} must be one of: {choices}."),
    "bad_username": (422, "A user name has 3 to 30 letters (a to z), digits or underscores."),
    "bad_time": (422, "Choose a time in the next {days} days."),
    "bad_dates": (422, "The end must come after the start."),
    "budget_spent": (422, "The budget cannot be less than what has been spent."),
    "bad_image": (422, "Choose a PNG, JPEG or WebP picture of at most 25 megapixels."),
    "too_large": (413, "The request may have at most {limit} bytes."),
    "too_fast": (429, "Too many tries. Wait {seconds} seconds."),
    "sign_in": (401, "Sign in first."),
    "wrong_password": (401, "The name or the password is wrong."),
    "csrf": (403, "This form has expired. Reload the page and try again."),
    "form_expired": (403, "This form has expired. Check it and send it again."),
    "wrong_code": (401, "The name or the recovery code is wrong, or the code has been used."),
    "link_expired": (410, "This link has been used or has expired. Ask for a new one."),
    "no_email": (409, "This site sends no e-mail. Use a recovery code, or ask an admin for a link."),
    "last_admin": (409, "You are the only admin. Make someone else an admin first."),
    "own_case": (403, "Another moderator must judge a duel that you are in."),
    "suspended": (403, "This account is suspended."),
    "forbidden": (403, "You may not do this."),
    "blocked": (403, "One of you has blocked the other."),
    "not_found": (404, "This does not exist, or was removed."),
    "bad_method": (405, "This address does not take that method."),
    "email_taken": (409, "This e-mail address already has an account."),
    "username_taken": (409, "This user name is taken."),
    "yourself": (409, "You cannot do this to yourself."),
    "wrong_state": (409, "This cannot be done while the duel is {state}."),
    "too_many_duels": (409, "You may have at most {limit} pending duels."),
    "too_many_requests": (409, "You may have at most {limit} pending requests."),
    "already_offered": (409, "A request or invitation is already waiting."),
    "offer_closed": (409, "This request or invitation is no longer open."),
    "busy": (409, "{name} is in a live duel."),
    "clash": (409, "{name} has another duel within {minutes} minutes of this one."),
    "not_a_side": (403, "Only the two sides of the duel may do this."),
    "no_consent": (409, "Both sides must agree to publication first."),
    "not_present": (409, "{name} is not in the studio with a camera. Both sides must be there to go live."),
    "chunk_early": (409, "The chunk before this one has not arrived."),
    "chunk_differs": (409, "Another chunk has already arrived with this number."),
    "broadcast_full": (413, "This side has sent as much video as one duel may hold."),
    "sides_cannot_rate": (403, "The two sides cannot rate their own duel."),
    "already_rated": (409, "You have already rated this side."),
    "rating_closed": (409, "Rating has closed."),
    "unavailable": (503, "The database does not answer. Try again shortly."),
}


class Refusal(Exception):
    """An error with a code of `REFUSALS`. Its text is English; pages translate `code` with `values`."""

    def __init__(self, code: str, **values: object) -> None:
        self.status, words = REFUSALS[code]
        self.code, self.values = code, values
        super().__init__(words.format(**values))
