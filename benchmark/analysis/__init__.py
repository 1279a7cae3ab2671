"""From stored scores to metrics, fusion and statistics."""
