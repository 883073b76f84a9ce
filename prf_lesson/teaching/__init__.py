"""Handouts, the GIFT export and the picture of a class."""
