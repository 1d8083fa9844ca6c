"""Pure functions from an hour's records to what can be derived from them."""
