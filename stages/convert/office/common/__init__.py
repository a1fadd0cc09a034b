"""What the office readers share: containers, XML, drawings, and the writing of blocks."""
