"""What every feature's pages and routes share: the origin check, Daphne, base templates."""
