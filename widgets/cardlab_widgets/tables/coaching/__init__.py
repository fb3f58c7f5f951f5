"""The coach at the table: hints, second thoughts and reviews."""
