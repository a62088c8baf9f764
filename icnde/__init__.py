"""Extract records from template pages and clean scraped values, with no rules to write."""
