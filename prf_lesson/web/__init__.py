"""The web page. site.py writes it, with panels.py, and wiring.py makes it live in the browser."""
