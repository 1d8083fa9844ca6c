"""Finding text in transcripts, chat and files."""
