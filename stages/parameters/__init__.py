"""A profile: its `params.yaml`, read once into typed settings, and where its files lie."""
