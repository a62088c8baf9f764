"""Score extracted records against a ground truth, as the thesis does. See docs/evaluation.md."""
