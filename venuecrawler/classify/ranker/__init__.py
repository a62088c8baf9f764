"""The default strategy's choice of a page: signals, and a trained model that weighs them."""
