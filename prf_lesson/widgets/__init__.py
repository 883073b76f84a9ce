"""ipywidgets wiring, and nothing else."""
