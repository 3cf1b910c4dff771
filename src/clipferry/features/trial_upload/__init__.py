"""One tiny private upload that proves a channel works, and is deleted again."""
