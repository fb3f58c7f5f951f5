"""Things to print: each is one HTML file that needs nothing else."""
