"""What casum knows of each language, behind the interface in `language.py`."""
