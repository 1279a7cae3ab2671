"""The speed benchmark behind `make bench`. It needs neither DVC nor MLflow."""
