"""Makes the edit tagger: its examples, its training and its calibration."""
