"""Worth a look: the moments of a run that its owner would want to be told of."""
