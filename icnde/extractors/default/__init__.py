"""The default extractor: propose many rules, keep the steady ones, rank them by prominence."""
