"""Moving and deleting runs, agents and hours."""
