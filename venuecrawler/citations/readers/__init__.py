"""The entries of a bibliography, in each format that people bring."""
