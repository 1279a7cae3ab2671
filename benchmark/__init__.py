"""The task and how it is judged. Nothing here imports torch, MLflow or DVC."""
