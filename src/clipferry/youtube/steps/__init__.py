"""What is done for a video on YouTube after its upload. `engine/steps` decides when."""
