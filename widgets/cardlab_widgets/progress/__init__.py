"""A learner's progress: the course map, and carrying it to another device."""
