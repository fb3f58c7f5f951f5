"""What a task teaches, and the record of how this learner has answered."""
