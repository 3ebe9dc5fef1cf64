"""The analyse stage: Documents to a Topic, its genre, and what its sentences share."""
