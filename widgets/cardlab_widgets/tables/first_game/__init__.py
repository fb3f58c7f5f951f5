"""A guided first game of Chinese 51: three stacked rounds, with advice."""
