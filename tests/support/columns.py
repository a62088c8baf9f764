"""Invented tables whose noise is known, made from the model-written lines of `columns.txt`."""

import random
import re
from pathlib import Path

LINES = [
    line
    for line in Path(__file__).with_name("columns.txt").read_text("utf-8").splitlines()
    if line and not line.startswith("#")
]
# For the lines that hold such a code.
ANNOTATIONS = {"part": r"ZZ-\d+"}
_NOISE = re.compile("⟦.*?⟧", re.DOTALL)
_SLOT = re.compile(r"\{([^{}]+)\}")
_POOLS = {
    "first": "Ana Bo Cy Di Ed Flo Gus Ian Jo Kit Lea Max Nia Omar Pia Raj Sue Tom Uma Vik",
    "last": "Reis Lund Adler Wong Okoro Marin Hale Sato Cruz Voss Paul Pires Roth Cole Diaz Berg",
    "other": "Abe Bel Cal Dov Eli Fay Gil Hal Ida Jan Kai Lou Mia Ned Ola Pat",
    "city": "Dallas Austin Lyon Porto Graz Leeds Turin Osaka Bergen Quito Pune Gdansk Waco Cork "
    "Bilbao Tampere Perth Nantes Recife Basel",
    "adjective": "Silent Golden Broken Hidden Last Wild Cold Bright Little Distant Iron Secret "
    "Burning Empty Northern Quiet Lost Endless",
    "noun": "River Garden Winter Harbour Mirror Orchard Lantern Bridge Forest Letter Island "
    "Kitchen Engine Meadow Tower Voyage Compass Shadow",
    "word": "council budget river school storm market doctor bridge festival village museum "
    "harvest railway coast garden factory library airport winter farmers",
    "verb": "delays backs opens finds closes wins loses plans rejects builds",
    "trade": "Labs Foods Motors Systems Partners Works Media Logistics",
    "month": "January February March April May June July August September October",
    "han": "山 水 风 云 月 花 城 海 光 林 雪 星 春 夜 河 石 金 龙",
    "slovo": "Тихий Белый Город Ветер Берег Остров Север Мост Сад Огонь Путь Лес",
    "palavra": "Vento Mar Sertão Noite Janela Caminho Estrela Jardim Ilha Ponte Chuva Pedra",
}
_PHRASES = {
    "name": "{first} {last}",
    "stranger": "{other} {noun}son",
    "firm": "{last} {trade}",
    "title": "{The /A /////}{adjective} {noun}{/// of {city}/ and the {noun}/ at {noun}}",
    "headline": "{city} {word} {verb} {word} {after/for/near/over} {word}",
    "clause": "{the/a/our/every} {word} {verb} the {word} {by/near/with} the {word}",
    "sentence": "{The/One/Our/This/Each} {word} {verb} the {word} {by/near/with} the {word}.",
    "prose": "{sentence} {sentence} {sentence}",
    "story": "{prose} {prose} {prose}",
    "product": "{last} {adjective} {Lamp/Desk/Kettle/Jacket/Chair/Backpack}{/ Pro/ XL/ Mini}",
    "job": "{Senior /Junior /Lead /}{Data/Sales/Software/Field/Account} {Analyst/Engineer/Manager}",
    "zh": "{han}{han}{han}{/{han}}",
    "ru": "{slovo} {slovo}",
    "pt": "{O/A/Um} {palavra} {de/do/sem} {palavra}",
    "date": "{month} {day}, {year}",
    "dmy": "{day}.0{n}.{year}",
    "iso": "{year}-0{n}-1{n}",
    "phone": "{nnn}-{nnn}-{nnn}{n}",
}
_RANGES = {"n": (1, 9), "nn": (10, 99), "nnn": (100, 999), "day": (10, 28), "year": (1960, 2024)}


def annotations_for(line):
    return ANNOTATIONS if "ZZ-" in line else None


def table(line, size, seed=0):
    """The line's records, and the same without their noise."""
    dice, noisy, clean = random.Random(f"{line}{seed}"), [], []
    if fixed := re.match(r"(\d+) rows: (.*)", line):
        size, line = int(fixed[1]), fixed[2]
    for site, fields in enumerate(line.replace("\\n", "\n").replace("\\t", "\t").split(" @@ ")):
        columns = [column.split(" = ", 1) for column in fields.split(" && ")]
        for row in range(size):
            slots = {"row": str(row + 1)}
            marked = {"site": f"s{site}"}
            for field, templates in columns:
                forms = templates.split(" ;; ")
                marked[field] = slots[f"={field}"] = _fill(forms[row % len(forms)], dice, slots)
            marked = {field: text for field, text in marked.items() if field[0] != "_"}
            noisy.append({field: re.sub("[⟦⟧]", "", text) for field, text in marked.items()})
            clean.append({field: _NOISE.sub("", text) for field, text in marked.items()})
    return noisy, clean


def _fill(template, dice, slots):
    def value(slot):
        name = slot[1]
        if name in _RANGES:
            return str(dice.randint(*_RANGES[name]))
        if name in _POOLS:
            return dice.choice(_POOLS[name].split())
        return slots.get(name) or _PHRASES.get(name) or dice.choice(name.split("/"))

    while _SLOT.search(template):
        template = _SLOT.sub(value, template)
    return template.translate(str.maketrans("⦃⦄", "{}"))
