"""The benchmarks behind `make bench` and `make bench-scale`. They need neither DVC nor MLflow."""
