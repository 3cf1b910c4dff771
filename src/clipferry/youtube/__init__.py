"""Everything that speaks to Google. Whatever goes wrong leaves here as a `YouTubeError` with its remedy."""
