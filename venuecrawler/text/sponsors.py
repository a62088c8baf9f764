"""The societies whose names come and go before a venue's own."""

import re

SPONSORS = frozenset("acm eai iapr iasted iee ieee iet ifac ifip sbc siam usenix".split())
#: `sigplan`, but not `signal`, `sight` or `sigma`.
INTEREST_GROUP = re.compile(r"sig(?!n|ht|ma$)[a-z]{2,7}")
