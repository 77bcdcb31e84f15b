"""Ways to examine tools: review their definitions, stage calls, and score them on cases."""
