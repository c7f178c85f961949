"""Cut from a page what no table needs, before it is parsed: parsing costs by the tag."""
