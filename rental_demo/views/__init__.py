"""What the learner sees: the trace, tables, charts and the staff desk."""
