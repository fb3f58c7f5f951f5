"""A notebook as a web page, the same whichever way it is published."""
