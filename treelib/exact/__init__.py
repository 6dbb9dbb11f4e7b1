"""Trees in exact arithmetic. This is the definition that the fast grower is tested against."""
