"""Still pictures: HTML blocks, the trace, comparisons and scores."""
