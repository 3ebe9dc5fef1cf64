"""What the app keeps on disk, and the work that it does on it. Nothing here uses Streamlit."""
