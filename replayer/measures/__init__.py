"""What measures are read from: each hour's facts, the prices, and the saved definitions."""
