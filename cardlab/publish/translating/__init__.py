"""Keeping a course's translations in step with its English: `cardlab translate`."""
