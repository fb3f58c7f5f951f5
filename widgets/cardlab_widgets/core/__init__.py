"""What every widget is built on: the presenter, its scenes, events and saved state, and the adapter to Jupyter."""
