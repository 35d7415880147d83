"""Small closed classes of words that the rules treat specially."""

from judge import numbers
from judge.text import word_set

TITLES = word_set(
    """sir dame lord lady mr mrs ms miss mister dr doctor professor prof president senator governor general
    gen admiral captain capt colonel col lieutenant sergeant king queen prince princess emperor empress czar
    tsar kaiser sultan pharaoh pope saint st reverend rev bishop cardinal prime minister chancellor justice
    chief judge count duke baron earl madame hms rms uss"""
)
SUFFIXES = word_set("jr junior sr senior")
PARTICLES = word_set("van von de da del della der den di du la le bin ibn al el")

# What kind of thing a name belongs to. "The Nile" and "the Nile River" are one answer.
CLASSES = word_set(
    """river lake sea ocean mount mt mountain mountains range desert island islands isle peninsula canal
    strait straits gulf bay falls state province county republic kingdom empire dynasty planet battle treaty
    tower bridge palace stadium cathedral
    university college company corporation corp inc ltd co fc brothers sisters family language book tribe"""
)

# Put before a name, these make it another's: West Virginia, New Mexico.
PREFIXES = word_set("anti non semi minus negative")
MODIFIERS = PREFIXES | word_set("north south east west northern southern eastern western new equatorial")
# After a letter, these make it another: C++, F sharp.
ACCIDENTALS = word_set("plus sharp flat")
# After a number, these make it another.
FACTORS = word_set("pair pairs dozens hundreds thousands millions billions k m bc bce percent squared")
# What stands on each side of these matters.
DIRECTIONS = word_set("than until till into over before after beat beats defeated")
APPROXIMATE = word_set(
    "about around approximately roughly circa nearly almost some exactly between number year degrees"
)
OPTIONAL = CLASSES | TITLES | SUFFIXES | PARTICLES | APPROXIMATE

NEGATIONS = word_set(
    """not no never nowhere nothing hardly
    isnt wasnt arent werent aint cant cannot neither nor except nope dont doubt
    couldnt wouldnt shouldnt didnt doesnt"""
)
HEDGES = word_set(
    "or either maybe perhaps possibly probably otherwise else unless if could might vs versus alternatively"
)
PRONOUNS = word_set("he she him his her hers who whom whose man woman")
ERAS = word_set("bc bce ad ce")
MONTHS = frozenset(numbers.MONTHS)

# Family names that come first in China, Korea and Vietnam.
LEADING_SURNAMES = word_set(
    """ai bae ban bong chen chiang cho choi deng gao guo han ho hu huang hwang jiang jung kang kim lang lee li
    lin liu luo ma mao moon ngo park pham son song sun wang wen wong wu xi xu yang yao yoon zhang zhao zheng
    zhou zhu"""
)

# Surnames that several famous people of one field share, where WordNet doesn't know them all.
SHARED_SURNAMES = {
    "williams": word_set("tennis wimbledon slam"),
    "manning": word_set("quarterback quarterbacks qb nfl bowl football"),
    "kennedy": word_set("senator senate attorney"),
    "clinton": word_set("senator secretary nominee candidate"),
    "gandhi": word_set("minister ministers"),
    "trudeau": word_set("minister ministers"),
    "pitt": word_set("minister ministers"),
    "castro": word_set("succeeded"),
    "kim": word_set("korea korean"),
    "hepburn": word_set("actress actresses oscar oscars"),
    "strauss": word_set("composer composers composed"),
    "earnhardt": word_set("nascar"),
    "klitschko": word_set("boxer boxers heavyweight"),
    "hemsworth": word_set("actor actors"),
    "baldwin": word_set("actor actors"),
}

# Each entry is a word, then its short forms.
_SHORT_FORMS = """
mount=mt mountain=mt=mtn mountains=mts saint=st=ste street=st doctor=dr drive=dr fort=ft foot=ft feet=ft
mister=mr missus=mrs junior=jr senior=sr avenue=ave boulevard=blvd road=rd company=co corporation=corp
incorporated=inc limited=ltd brothers=bros department=dept university=univ=u professor=prof general=gen
captain=capt colonel=col lieutenant=lt sergeant=sgt president=pres governor=gov senator=sen reverend=rev
versus=vs=v number=no north=n south=s east=e west=w republic=rep pound=lb pounds=lbs=lb
ounce=oz ounces=oz miles=mi kilometers=km kilometres=km meters=m metres=m centimeters=cm
kilograms=kg degrees=deg fahrenheit=f celsius=c hours=hrs minutes=min=mins years=yrs september=sept
bc=bce ad=ce and=n minus=negative ok=okay television=tv yards=yds=yd seconds=secs=sec grams=g
litres=l liters=l hertz=hz organization=org organisation=org association=assn=assoc
vitamin=vit volkswagen=vw playstation=ps
"""
_FORMS = [entry.split("=") for entry in _SHORT_FORMS.split()] + [[month, month[:3]] for month in MONTHS]
ABBREVIATIONS = frozenset(frozenset((word, short)) for word, *shorts in _FORMS for short in shorts)
