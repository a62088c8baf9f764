"""Weir (Bronzi, Crescenzi, Merialdo and Papotti, 2013): rules checked against other sites."""
