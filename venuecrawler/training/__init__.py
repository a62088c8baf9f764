"""Fit the classifiers and the reader to a labelled corpus, and cross-validate them by venue."""
