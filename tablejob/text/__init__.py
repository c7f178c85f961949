"""What a text is and says: its class, number, date, words, charset and language."""
