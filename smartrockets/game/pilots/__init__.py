"""What a player does with pilots: keep them, fly them, school them and stump them."""
