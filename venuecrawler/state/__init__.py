"""What a crawl keeps in `state_dir`."""
