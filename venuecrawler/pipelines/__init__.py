"""The steps from a year's candidate pages to its verdict: preprocess, classify, extract, store."""
