"""What things look like, as lists of simple marks. The window and the image files draw the same marks."""
