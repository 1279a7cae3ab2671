"""What methods share: the contract, loading, saving and fine-tuning."""
