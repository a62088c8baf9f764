"""Name columns by example, after FindAttrPos (same entities) and AERD (values of the same kind)."""
