"""Yes and no, as people type them in a cell or a setting."""

SWITCHES = {
    **dict.fromkeys("1 true yes y sim verdadeiro".split(), True),
    **dict.fromkeys("0 false no n não falso".split(), False),
}
