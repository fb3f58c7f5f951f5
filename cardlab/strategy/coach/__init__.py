"""A coach: it weighs a seat's moves by what that seat could know, and says why. For cardlab's own use."""
