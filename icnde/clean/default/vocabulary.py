"""Words that tell a template's text from a value's own, where no symbol and no other site does.

An underscore joins the words of a phrase.
"""

# `Sold by Acme`.
BYLINE_ENDS = frozenset("by par por przez".split())
# `von Ann Lee` is a byline, and `von Weber` a surname.
BYLINES_OR_PARTICLES = frozenset("von de di av af door".split())
# `Ann Lee (Author)`.
ROLES = frozenset("author autor autora auteur autore".split())
# What a shop adds to the name of its goods.
SALES_TALK = frozenset(
    """available available_now buy buy_now buy_online for_sale on_sale for_rent in_stock disponível
    disponivel à_venda a_venda em_estoque comprar disponible en_venta à_vendre en_stock en_vente
    acheter kaufen online_kaufen günstig_kaufen bestellen auf_lager disponibile in_vendita kopen
    te_koop купить add_to_cart add_to_basket add_to_bag in_den_warenkorb ajouter_au_panier
    apply_now book_now""".split()
)
# The link that follows a shortened text.
READ_MORE = frozenset(
    """read_more show_more see_more learn_more more_info continue_reading view_details leia_mais
    saiba_mais ver_mais leer_más ver_más lire_la_suite voir_plus weiterlesen mehr_lesen
    leggi_tutto lees_meer подробнее show_on_map""".split()
)
# What a site calls one of the pages that it has for each thing.
PAGE_NAMES = frozenset(
    """overview review reviews specs specifications details profile summary information info
    stats statistics photos pictures prices pricing ratings biography homepage lyrics""".split()
)
# These open a name even in a field that is called after them: `Lake Placid` in `lake`.
NAME_OPENERS = frozenset(
    """avenida avenue bank boulevard cafe café calle camp cape castle chateau château club college
    county fort hospital hostel hotel hôtel institute lac lago lake mont monte mount museum
    operation parc park piazza place plaza port project residence restaurant rio river rua rue
    saint team universidad universidade university université via villa""".split()
)
# Before an amount or a date, these make it a bound, an estimate or not the price at all.
QUALIFIERS = frozenset(
    """about above after approx approximately around before below ca circa from least low max min
    over since starting starts than till to under until week ab bis nach seit unter vor über après
    avant depuis dès environ jusqu partir antes após até depois desde después hasta
    save deposit extra plus spare sparen économisez economize ahorra""".split()
)

WEEKDAYS = frozenset(
    """mon tue tues wed thu thur thurs fri sat sun monday tuesday wednesday thursday friday saturday
    sunday weekdays weekends to mo di mi do fr sa so lun mar mer jeu ven sam dim vie seg sex sáb
    dom""".split()
)

# A field of such a name holds a phrase, which a date or an amount alone would not be.
PHRASE_FIELDS = frozenset(
    """title name headline heading subject status description summary caption message text note
    titre nom titel título titulo nome nombre""".split()
)
# A field of such a name holds a way down a hierarchy, where each level counts.
PATH_FIELDS = frozenset(
    """breadcrumb breadcrumbs category categories path trail taxonomy hierarchy section department
    categoria categoría catégorie kategorie""".split()
)
# The first level of such a path, which says nothing.
HOME_PAGES = frozenset("home homepage start startseite accueil inicio início главная".split())
