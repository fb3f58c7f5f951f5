"""Reading cards, moves and records as people write them, in English and Chinese.

These modules turn text into standard names, such as "10H" and "discard". They know nothing of any game's rules.
"""
