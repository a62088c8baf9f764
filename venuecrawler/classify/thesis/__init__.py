"""The thesis's choice of a page: by content, by genre and by host frequency."""
