"""One picture to the pennies, dice and tokens in it."""
