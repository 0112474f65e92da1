"""Reads what one file says about its names. What they lead to in other files is left open."""
