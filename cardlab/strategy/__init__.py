"""How the expert and the coach find a good move, in any game that has a rollout.

1. `evidence` and `habits` read what the other players have given away.
2. `sampling` deals the hidden cards at random, in ways that fit. Each such deal is called a world.
3. `rollout` plays a world to the end of the round, once for each move that is being considered.
4. `utility` says what the resulting points are worth, and `search` averages that over many worlds.
"""
