"""Controls. Each is a function that draws itself and says what the player did to it."""
