"""What any editor needs. Places are offsets into a text, in code points, and no file is ever written."""
