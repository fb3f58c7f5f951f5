"""Running a lesson's cells without a kernel, as the static site does."""
