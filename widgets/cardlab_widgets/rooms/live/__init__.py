"""A live class: each pupil's work, the projector, the teacher's private view, and tables for everyone."""
