"""Values to HTML, SVG, DataFrames and matplotlib figures. Pure functions."""
