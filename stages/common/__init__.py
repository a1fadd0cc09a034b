"""What the stages share: the document model, text tools, page layout and outside programs."""
