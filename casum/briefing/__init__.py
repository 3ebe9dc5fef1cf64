"""Answers to questions, and summaries in sections: callers of the search and the selection."""
