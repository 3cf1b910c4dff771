"""What people do: each function checks the rules and changes the store in one transaction."""
