"""The course as Voila apps. Everything that reaches into Voila is in this package, each part with its reason."""
