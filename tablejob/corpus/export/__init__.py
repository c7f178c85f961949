"""A corpus as a data set: Parquet, JSON Lines or CSV. spark/export.py does the same on Spark."""
