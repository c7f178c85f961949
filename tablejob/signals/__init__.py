"""What a corpus builder filters by: language, page furniture, personal data, licence and dates."""
