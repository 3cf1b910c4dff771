"""What the pages, the broadcast and the JSON API share: authentication, errors and middleware."""
