"""What keeps a reply from misleading: the right version, the right year, and advice when nothing is found."""
