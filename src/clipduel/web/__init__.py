"""What the pages, the broadcast and the JSON API share: who is asking, and the guards."""
