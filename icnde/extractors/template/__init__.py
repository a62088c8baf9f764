"""What a sample of pages shows of their template. Every method learns from this."""
