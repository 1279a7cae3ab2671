"""Measurements that the manual quotes, and that no report holds."""
