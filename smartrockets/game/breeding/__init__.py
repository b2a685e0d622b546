"""The rules behind the breeder's screen and the pictures of evolution."""
