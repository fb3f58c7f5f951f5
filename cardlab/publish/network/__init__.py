"""What both servers need: ports, files, this computer's address, and the page that a class joins by."""
