"""The bundled animals and monsters. build_demo.py writes them."""
