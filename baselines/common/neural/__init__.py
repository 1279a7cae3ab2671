"""Fine-tuning and running transformer encoders."""
