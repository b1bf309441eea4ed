"""The pages for drawing and changing a round."""
