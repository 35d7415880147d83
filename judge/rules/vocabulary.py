"""Small closed classes of words that the rules treat specially."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


TITLES = _words(
    """sir dame lord lady mr mrs ms miss mister dr doctor professor prof president senator governor general
    gen admiral captain capt colonel col lieutenant sergeant king queen prince princess emperor empress czar
    tsar kaiser sultan pharaoh pope saint st reverend rev bishop cardinal prime minister chancellor justice
    chief judge count duke baron earl madame"""
)
SUFFIXES = _words("jr junior sr senior")
PARTICLES = _words("van von de da del della der den di du la le bin ibn al el")

# What kind of thing a name belongs to. "The Nile" and "the Nile River" are one answer.
CLASSES = _words(
    """river lake sea ocean mount mt mountain mountains range desert island islands isle peninsula canal
    strait straits gulf bay falls state province county republic kingdom empire dynasty planet battle treaty
    tower bridge palace stadium cathedral
    university college company corporation corp inc ltd co brothers sisters family language book tribe"""
)

# Put before a name, these make it another's: West Virginia, New Mexico.
PREFIXES = _words("anti non semi minus negative")
MODIFIERS = PREFIXES | _words("north south east west northern southern eastern western new equatorial")
APPROXIMATE = _words("about around approximately roughly circa nearly almost some exactly number year")
OPTIONAL = CLASSES | TITLES | SUFFIXES | PARTICLES | APPROXIMATE

NEGATIONS = _words("not no never isnt wasnt arent werent aint cant cannot neither nor except nope dont doubt")
HEDGES = _words("or either maybe perhaps possibly probably otherwise else unless if could might vs versus")
PRONOUNS = _words("he she him his her hers who whom whose man woman")
MONTHS = _words("january february march april may june july august september october november december")

# Surnames that several famous people of one field share, where WordNet doesn't know them all.
SHARED_SURNAMES = {
    "williams": _words("tennis wimbledon slam"),
    "manning": _words("quarterback quarterbacks qb nfl bowl football"),
    "kennedy": _words("senator senate attorney"),
    "clinton": _words("senator secretary nominee candidate"),
    "gandhi": _words("minister ministers"),
    "trudeau": _words("minister ministers"),
    "pitt": _words("minister ministers"),
    "castro": _words("succeeded"),
    "kim": _words("korea korean"),
    "hepburn": _words("actress actresses oscar oscars"),
    "strauss": _words("composer composers composed"),
    "earnhardt": _words("nascar"),
    "klitschko": _words("boxer boxers heavyweight"),
    "hemsworth": _words("actor actors"),
    "baldwin": _words("actor actors"),
}

# Each line is one word and its short forms.
_SHORT_FORMS = """mount mt|mountain mt mtn|mountains mts|saint st ste|street st|doctor dr|drive dr|fort ft|foot ft
|feet ft|mister mr|missus mrs|junior jr|senior sr|avenue ave|boulevard blvd|road rd|company co|corporation corp
|incorporated inc|limited ltd|brothers bros|department dept|university univ u|professor prof|general gen
|captain capt|colonel col|lieutenant lt|sergeant sgt|president pres|governor gov|senator sen|reverend rev
|versus vs v|number no|north n|south s|east e|west w|island is|republic rep|pound lb|pounds lbs lb|ounce oz
|ounces oz|miles mi|inches in|kilometers km|kilometres km|meters m|metres m|centimeters cm|kilograms kg
|degrees deg|fahrenheit f|celsius c|hours hrs|minutes min mins|years yrs|september sept|bc bce|ad ce|and n
|minus negative|ok okay|television tv"""
_FORMS = [line.split() for line in _SHORT_FORMS.split("|")] + [[month, month[:3]] for month in MONTHS]
ABBREVIATIONS = frozenset(frozenset((word, short)) for word, *shorts in _FORMS for short in shorts)
