"""Showing stored results: across profiles, and in MLflow."""
