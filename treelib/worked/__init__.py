"""Exact results written out as solutions: first as steps, then as Markdown with LaTeX or as plain text."""
