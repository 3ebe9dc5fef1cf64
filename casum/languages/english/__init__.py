"""English: its words, sentences, references, quantities and compression."""
