"""The course as a static site, in which the same presenters run under Pyodide."""
