"""What the oracle must ask of the user's own interpreter. Standard library only."""
