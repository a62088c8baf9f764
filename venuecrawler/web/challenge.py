"""Recognise the page that a bot check serves in place of the one asked for."""

import re

from venuecrawler.page import Page

#: A check has little to say, and a real page may mention one or load the same vendor's script.
LONGEST_TEXT, MOST_LINKS = 1500, 5
LONGEST_TEXT_WITHOUT_WORDING = 200
WORDING = re.compile(
    r"^just a moment|^one moment,? please|^attention required|^access denied|^client challenge"
    r"|^(?:human|bot) verification|^security check(?:point)?$|^request rejected|^ddos-guard"
    r"|(?:check|verify)ing (?:your browser|(?:if|that) the site connection)"
    r"|(?:you are|you['’]re|are you) (?:not )?(?:a )?(?:human|(?:ro)?bot)\b"
    r"|enable (?:javascript|js) and (?:cookies|disable)|your request is being verified"
    r"|complete the (?:security check|captcha)|unusual traffic|pardon our interruption"
    r"|you have been blocked|incapsula incident",
    re.IGNORECASE | re.MULTILINE,
)
SCRIPTS = re.compile(
    r"_cf_chl_opt|/challenge-platform/h/|anubis_challenge|/\.within\.website/|awswaf|sgcaptcha"
    r"|captcha-delivery|px-captcha|sucuri_cloudproxy|slowAES|_Incapsula_Resource\?[CS]WUDNSAI"
    r"|/_fs-ch-|bm-verify|\"bobcmn\"",
    re.IGNORECASE,
)


def is_challenge(page: Page, html: str) -> bool:
    """Whether a page that came with status 200 is a check that the visitor is no program."""
    if len(page.text) > LONGEST_TEXT:
        return False
    words = f"{page.title}\n{page.text}" if len(page.links) <= MOST_LINKS else page.title
    is_bare = len(page.text) <= LONGEST_TEXT_WITHOUT_WORDING
    return bool(WORDING.search(words) or (is_bare and SCRIPTS.search(html)))
