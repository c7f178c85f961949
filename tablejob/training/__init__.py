"""Score the detectors and models on labelled data, and train the models."""
