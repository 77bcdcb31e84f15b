"""Stand-ins for the outside world: the API, a model, the weather and a small web site."""
