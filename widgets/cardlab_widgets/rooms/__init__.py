"""What happens in a room: a live class, or one table across several devices. No browser runs this code."""
