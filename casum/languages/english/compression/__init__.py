"""What may be deleted from a sentence without changing what it says."""
