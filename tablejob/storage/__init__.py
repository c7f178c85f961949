"""From what the user names to streams of bytes: files, folders, listings, HTTP and S3."""
