"""`prf-lesson mark`. It reads the hand-ins, and never runs or changes them."""
