"""Score the table detectors on labelled pages, and train those that learn."""
