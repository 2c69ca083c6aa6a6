"""The command `wherefore-ray`, which needs the `ray` extra."""
