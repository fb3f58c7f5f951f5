"""What all games share of teaching: making up hands to order, and naming likely mistakes."""
