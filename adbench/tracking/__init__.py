"""All that knows of MLflow. The stored files stay the truth, so a store can be built again."""
