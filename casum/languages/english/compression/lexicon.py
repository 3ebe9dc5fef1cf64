"""Word classes. Some name what a cut may never hold, the rest what is known to be safe."""

from casum.languages.english.words import MONTHS as MONTHS
from casum.languages.english.words import REPORTING, SAYING, nouns, verbs, word_set
from casum.languages.english.words import WEEKDAYS as WEEKDAYS

# What a cut may never hold

NEGATIONS = word_set("""
    no not n't n’t nt never nor neither none nobody nothing nowhere without cannot non hardly
    scarcely barely rarely seldom few unable
""")
HEDGES = word_set("""
    'd according allegedly anonymity anonymous anonymously apparent apparently arguably could
    evidently guess hopefully hypothetical hypothetically likelihood likely may maybe might
    nominally officially opinion whether ostensibly perhaps possible possibly potential potentially
    preliminary presumably probable probably provisional provisionally purportedly putative
    reportedly reputedly rumor rumored rumors rumour rumoured rumours seemingly should speculation
    speculative supposed supposedly technically tentative tentatively theoretically theory
    uncertain unclear unconfirmed uncorroborated unidentified unknown unlikely unnamed unofficial
    unofficially unproved unproven unsubstantiated untested unverified would ’d
""") | verbs("""
    allege appear assume believe claim doubt estimate expect fear forecast hope imagine predict
    presume purport reckon seem speculate suggest suppose suspect think
""")
CONDITIONS = word_set("""
    if unless provided providing assuming supposing pending depending barring subject condition
    conditions conditional contingent otherwise must proviso until till whenever wherever else
    dependent prerequisite requirement requirements stipulation collateral
""")
LIMITS = word_set("""
    only just solely merely exclusively except excepting exception exceptions exempt exempts
    exempted apart aside besides either or mostly mainly largely partly partially temporarily
    temporary briefly sometimes usually typically generally normally occasionally average
""") | verbs("exclude spare omit ignore discount disregard limit restrict confine adjust compare")
CONTRASTS = word_set("""
    but although though however despite whereas yet albeit instead rather nevertheless nonetheless
    notwithstanding contrary unlike actually reality fact truth
""")
_CORRECTIONS = word_set("""
    accident accidentally acquittal afterward afterwards alive appeal back baseless bluff bogus
    coerced coercion consent correction counterfeit defence defense defunct denial dubious duress
    erroneous erroneously error errors eventually exaggeration fabrication false falsely flawed
    forgeries forgery fraudulent groundless harmless hoax inaccurate inaccurately inadvertently
    incorrect incorrectly initially innocence innocent invalid invention later liar lie lied lies
    lying misprint mistakenly misunderstanding myth obsolete originally outdated permission phoney
    phony prank questionable retraction ruse scam sham spurious stunt subsequently torture typo
    ultimately unaware unfounded unharmed unintentionally unknowingly unreliable untrue unwittingly
    void wrong wrongful wrongfully wrongly
""") | verbs("""
    abandon acquit alter amend annul apologise apologize backtrack cancel challenge clear confuse
    contest contradict correct debunk decline deny disavow discredit dismiss disown disprove
    dispute disqualify downgrade exaggerate exonerate expire fabricate fail fake falsify forge
    inflate invent lapse manipulate misidentify mislead misquote misread misspeak mistake overrule
    overstate overturn pardon postpone prove quash question rebut recant refund refuse refute
    reimburse reinstate reject repay repeal rescind retract reverse revise revoke rig scrap shelve
    strip suspend understate undo veto vindicate waive withdraw
""")
_PRETENCES = nouns("""
    account alias cardboard cartoon character chatbot copy costume cutout deepfake disguise dream
    drill dummy exercise fantasy fiction fictional fictitious figment figuratively forger fraudster
    hero heroine herself himself imaginary imitation impersonator imposter impostor ironically jest
    jokingly legend lookalike mannequin mascot metaphorically mice mock narrator nightmare parody
    persona placebo prop protagonist pseudonym puppet rat reenactment rehearsal replica reproduction
    sarcastically satire satirical scenario scene self simulation simulator sketch smear spoof
    styled themselves toy version villain virtual
""") | verbs("pretend pose joke jest quip simulate impersonate portray feign rehearse dream")
_INTERESTS = nouns("""
    opponent rival critic accuser adversary enemy lobbyist lobby competitor plaintiff estranged
    propaganda mouthpiece funded sponsored commissioned financed paid
""")
FRAMES = nouns("""
    film movie book story tale play show series episode game video advertisement advert ad
    commercial stage screen paper test trial experiment laboratory lab model study view eye mind
    principle practice case event term sense respect part photo picture poll survey novel opera
    comedy projection prediction imagination sequel musical drama wargame
""")
"""After "in", "on" or "as", these set the world in which a clause is true."""
CHARGES = verbs("accuse argue insist contend assert maintain warn blame testify cite quote")
APPRAISING = verbs(
    "praise endorse recommend defend criticise criticize condemn denounce describe hail"
)
"""Who does this is as much a part of it as who makes a claim."""
SPEECH = REPORTING | CHARGES | HEDGES
QUALIFIERS = (
    NEGATIONS | HEDGES | CONDITIONS | LIMITS | CONTRASTS | _CORRECTIONS | _PRETENCES | _INTERESTS
) | CHARGES

QUALIFYING_VERBS = SAYING | verbs("stage doctor plan intend propose require stipulate")
"""Qualifiers as verbs, though harmless as nouns."""
HARMS = nouns("""
    bankruptcy body casualty charge closure corpse cut dead deadly death debt deficit fare
    fatal fatality fee fine homeless injury layoff levy lives loss massacre missing murder
    redundancy shortage survivor tax toll victim
""") | verbs("die drown execute hurt injure kill maim perish poison trap wound")
"""Death, injury and loss, which are the news wherever they stand."""
KIN = nouns("""
    ally aunt boyfriend brother cousin daughter donor father friend girlfriend husband lover mother
    nephew niece partner relative sister son uncle wife
""")
"""Ties that can be the story: "the contract went to Alder, the mayor's brother's firm"."""

# What makes a cut beside it unsafe

QUANTIFIERS = word_set("""
    all any each every everyone everybody everything anyone anybody anything whoever those most
    many half majority minority percent per % fewer less least both
""")
TOTALS = word_set("all each every everyone everybody everything entire entirely whole completely")
"""What follows these may be the exception: "closed all shops, with pharmacies staying open"."""
SHARES = QUANTIFIERS - {"least", "both"}
AMOUNTS = QUANTIFIERS | word_set(
    "dozens scores hundreds thousands millions free extra reduced special"
)
NUMBERS = nouns("dozen hundred thousand million billion") | word_set("""
    scores half twice percent several many most majority countless numerous
""")
"""Quantities that the tagger does not mark as numbers."""
AGES = word_set("""
    ancient antique authentic baroque byzantine centuries century classical edwardian genuine
    georgian gothic historic mediaeval medieval neolithic norman oldest original prehistoric
    renaissance roman saxon tudor victorian viking
""")
"""Claims that a thing is old or real, which its true origin may give the lie to."""
FOCUS = word_set("only even first last always ever often too enough still twice once")
VERDICTS = verbs("""
    arrest attempt charge come convict count declare diagnose go identify intend jail list look
    name offer plan promise pronounce put report rule sentence sound test threaten try
""")
"""Verbs whose "and" is apt to bring the outcome, or the real verb: "went and bought"."""
MOVEMENTS = verbs("rise fall gain lose drop climb slip jump slide recover rebound surge plunge")
FORCE_USED = verbs("""
    attack beat bomb fire hit invade kill punch raid shell shoot slap stab strike target wound
""")
"""Acts of violence. Their cause stays: "Police shot a man" reads quite differently without
"after he drew a gun"."""
PRONOUNS = {
    **dict.fromkeys(word_set("he him his she her hers"), "person"),
    **dict.fromkeys(word_set("it its"), "thing"),
    **dict.fromkeys(word_set("they them their theirs"), "plural"),
}
BACK_REFERENCES = word_set("""
    also too then there this these those such same other others another latter both again so
    likewise similar similarly thus therefore thereby respectively
""")

RELATIVE_PRONOUNS = word_set("who whom whose which where")

# Time

DAY_PARTS = word_set("morning afternoon evening night")
RELATIVE_DAYS = word_set("today yesterday tonight tomorrow")
CALENDAR = WEEKDAYS | MONTHS | RELATIVE_DAYS
DURATIONS = nouns("minute hour day week month year")
RELATIVE_TIMES = nouns("""
    earlier later previous previously next day weekend eve overnight daily
""")
"""Words that reckon a time from the day, or set one against it."""

# What is known to be safe

PEOPLE = nouns("""
    actor actress artist author baby bishop boy brother captain ceo chairman chairwoman champion
    chef chief child children climber coach couple daughter director doctor driver engineer family
    farmer father founder friend girl governor husband judge king leader man manager mayor men
    minister mother nurse officer official owner passenger people person pilot player pope president
    prince princess queen resident rider sailor senator singer sister soldier son spokesman
    spokeswoman striker student teacher teenager victim wife winner woman women worker
""")
ROLES = PEOPLE | nouns("""
    academic accountant admiral adviser advisor aide ambassador analyst anchor apprentice architect
    assistant astronaut astronomer athlete attorney banker barber barrister boss bricklayer
    broadcaster butcher cardinal carpenter cashier chancellor clerk colonel columnist comedian
    commander commissioner consultant cook correspondent councillor councilor curator cyclist dean
    defender delegate dentist deputy detective diplomat entrepreneur envoy executive expert
    firefighter footballer forester gardener general golfer graduate grocer guide hairdresser head
    inspector instructor inventor investor jeweller keeper lawmaker lawyer lecturer lieutenant
    lifeguard mason mechanic member midfielder midwife miner monk native nun paramedic pastor
    pensioner philosopher photographer playwright plumber poet porter postmaster postmistress potter
    premier priest principal professor programmer pupil rabbi ranger rector representative
    researcher scholar secretary sergeant shepherd skipper solicitor soprano surgeon surveyor tailor
    tenor treasurer tutor vet veteran vicar volunteer waiter waitress warden welder widow widower
    winger
""")
"""Callings. Those such as "baker" and "geologist" are known by their endings."""
VEHICLES = nouns("""
    car lorry truck van bus coach minibus tram train locomotive carriage wagon boat ship ferry
    vessel tanker trawler yacht barge freighter dinghy liner plane aircraft jet airliner helicopter
    glider motorcycle tractor vehicle crane carrier schooner catamaran frigate cruiser sedan saloon
    submarine trailer taxi motorbike balloon
""")
CONCRETE = (
    PEOPLE
    | VEHICLES
    | nouns("attack bombing blast explosion crash disaster tremor aftershock tsunami eruption")
    | nouns("riot protest march rally war ceremony funeral meeting summit conference")
    | nouns("""
    abbey academy agency airline airport aquarium aqueduct arena avenue bakery band bank barn bay
    beach blaze boulevard brewery bridge building cafe campus canal cannery canyon capital castle
    cathedral cave cemetery center centre chain chapel charity choir church cinema city clinic club
    coast college committee company complex cottage council country county courthouse crew dam depot
    distillery district dockyard earthquake estate factory farm festival fire firm flood footbridge
    footpath forest fort fortress foundation foundry fountain gallery garden glacier granary group
    hall harbor harbour highway home hospital hotel house hurricane inn institute island laboratory
    lake library lighthouse line lodge maker mall manor mansion manufacturer marathon marina market
    mill mine monastery monument mosque motorway mountain mural museum neighborhood neighbourhood
    newspaper observatory orchard orchestra organisation organization palace park path pavilion peak
    pier plant playground plaza pool port promenade province pub quake quay railway refinery region
    reserve reservoir resort restaurant retailer river road route sanctuary school shipyard shop
    shrine site skyscraper square stadium station statue store storm street studio suburb
    supermarket synagogue team temple terminal theater theatre tower town trail tree trust tunnel
    union university valley viaduct villa village vineyard volcano warehouse waterfall windmill
    works zoo
    """)
)
"""Nouns that pick out their bearer with no help, so that a description of it is extra."""
MAKING = verbs("""
    bear begin build carve cast complete compose construct craft create date design dig draft erect
    establish finish found install launch make open paint plant publish sculpt start weave write
""")
"""Verbs that tell when or how a thing came to be."""
DESCRIBING = MAKING | verbs("""
    adjoin adorn base border connect convert decorate direct donate employ face flank flow grow
    headquarter house know lie line link locate modernise modernize name nestle nickname occupy
    overlook own pave perch rebuild refurbish renovate reopen restore roof run sit situate span
    stand stretch surround thatch unveil weigh
""")
"""Verbs that give a thing's origin, look, place or size."""
ACCOMPANYING = verbs("""
    accompany address approach arrive bang bear blow brave carry celebrate chant cheer clap climb
    clutch cross cry dance decorate dodge dress drive enter equip escort face flank fly grin grip
    haul head hold huddle kneel lade laugh lean light limp load march pack race ride ring run rush
    sail shelter shout sing sit smile sob speak stand surround thatch tour tow trail travel visit
    wade walk watch wave wear weep work wrap
""")
"""Verbs for what someone is doing at the time."""
_HARMLESS_ACTIONS = verbs("""
    acquire add address adopt agree announce answer appoint approve arrive attend award become begin
    bless book breed build buy celebrate choose clean collect commemorate complete create cross
    dedicate deliver develop dig discover dock donate drain dredge earn elect enter establish expand
    finish found gather graduate greet hire honor honour inaugurate inspect install introduce invest
    invite join launch lay lease light meet mend modernise modernize name nominate occupy open
    order organise organize paint plant pledge present publish purchase reach rebuild receive record
    recruit refit refurbish register renew renovate reopen repaint repair repave restore resurface
    score settle sign start thank tour train travel uncover unearth unveil upgrade visit welcome
    widen win write
""")
ACTIONS = _HARMLESS_ACTIONS | verbs("""
    ambush arrest ask assault attack ban batter beat blast block blockade blow board bomb boost
    break bring burn burst bury call capsize capture catch cause chase clinch close collapse collide
    comment commission crash cripple crown crush cut damage declare defeat demand demolish deploy
    derail destroy detain devastate die dispatch displace disrupt double draw drench drop drown dump
    empty endorse engulf erupt escape evacuate explode extend file fill find fine fire flatten flee
    flood fly force form free give grab gut halt hand hit hoist hurl ignite impose injure inundate
    invade issue kidnap kill knock land leave lift loot lose lower marry merge move overtake
    overturn pass patrol pelt pick plough plow plunge pour praise prompt pull push raid raise
    ransack reduce release relocate remove rescue resign respond resume retire rip rob rock sack
    save scatter scorch seal search secure seize send set sever shake shatter shed shoot shower shut
    sink slash smash snap soak spark spill spray spread steal storm strand strike submerge submit
    succeed sue surrender survive swamp swear sweep target tear throw topple tow trap trigger unload
    uproot urge vote wash wound wreck
""")
"""Things that happen once."""
_OCCUPATIONS = verbs("""
    attract bake brew captain care carry chair coach compete conduct connect contain depict direct
    display draw drive edit export farm feature feed fish generate guide handle head hold host
    import keep lead learn live manage manufacture mark offer operate oversee perform play process
    produce provide represent ride sail seat serve show sing speak specialise specialize stay stock
    study supply support teach tend visit wear work
""")
"""What a person, firm or place does for a while."""
RULINGS = verbs("""
    acquit admit apologise apologize charge claim concede condemn convict criticise criticize
    decline defend deny dismiss execute extradite identify indict interview jail overturn plead
    post question record recover refuse reject return reveal rule sentence speak summon tweet
    unseal vow
""")
"""Judgements and public acts. Their date can go, but after "and" they may be the outcome."""
PLAIN_PASTS = word_set("burst cut hit shut spread")
"""Past tenses with no ending, which the tagger often takes for nouns."""
MEETING = verbs("agree gather march meet rally resign retire strike vote")
BEING = word_set("is are was were been has have had remained stayed seemed looked felt")
STATES = BEING | verbs("""
    allow ban block cancel close cost cover cut double extend fly free give halt hold keep lift live
    lower move offer operate reduce replace run sell serve set shut sit stand start stop suspend
    take trade use wait waive wear work
""")
"""What may hold on one day alone, so that without its date it seems to hold for good."""
TALLIES = (
    verbs("""
    add admit attend collect cross die earn hit injure kill log lose make pay raise reach receive
    record register report see spend travel treat visit win wound
""")
    | MOVEMENTS
)
"""Verbs whose figure may be one day's share of a running total."""
IMPACTS = verbs("""
    admit affect airlift batter blanket block bring burn bury cancel cause char clear close contain
    cover crack cross crush cut damage delay dent destroy discharge displace disrupt divert down
    drench drop dump engulf evacuate extinguish feel find flatten flood force free ground gut halt
    hit hospitalise hospitalize hurt ignite injure inundate kill knock lash leave lift make measure
    melt move postpone pound pull put ravage reach record recover refloat register reopen repair
    rescue restore rip rock scorch send shake shatter shut smash snap soak spill strand strike strip
    submerge suspend swamp sweep take tear topple tow trap treat uproot wash winch wound wreck
""")
"""What a force does, or what is done to people and things with no one blamed."""
CAUSING = word_set("""
    bringing capping causing complicating creating ending exacerbating forcing fueling fuelling
    hampering leaving making marking prompting propelling raising sending sparking thrusting
    triggering worsening
""")
RECKONING = word_set("""
    acting allowing beginning considering copying following going judging obeying playing reading
    reciting regarding relaying repeating speaking starting taking translating treating
""")
"""Participles that tell how to take a clause, or whose act it really was."""
RESULTS = (ACTIONS | IMPACTS | ACCOMPANYING) - RECKONING
"""Verbs whose participle, after a past event, tells what came of it or went with it."""
DEEDS = ACTIONS | _OCCUPATIONS | IMPACTS | ACCOMPANYING
VISITS = verbs("attend bless greet inspect meet thank tour visit")
"""Acts that set the scene for what a public figure goes on to do."""
HARMLESS = DESCRIBING | _HARMLESS_ACTIONS | _OCCUPATIONS | ACCOMPANYING
"""Verbs that take nothing away from anyone. Any other may be the news, or offset it."""
MATERIALS = nouns("""
    adobe aluminium aluminum basalt brick bronze concrete copper glass granite iron larch limestone
    marble oak pine sandstone slate steel stone timber wood
""")
"""What real buildings and statues are made of."""
LEAD_INS = word_set("first now also best once recently newly still long")
"""Adverbs that may come before a participle."""
ABSTRACT = FRAMES | nouns("""
    affidavit alibi allegation amount analysis article award ban bill ceasefire certificate charge
    claim confession contract conviction cost count cure deal decision degree diploma discount
    doctorate document drug email estimate evidence fall fee figure finding fine footage goal idea
    image law letter licence license loss medal memo message method number offer order passport
    permit photograph pill plan pledge policy post price prize profit promise proposal rate receipt
    record recording refund report research result rise rule ruling rumour sentence signature
    statement sum tape tax testament testimony theory therapy threat time title toll total
    treatment treaty truce vaccine verdict victory vote warning will win
""")
"""Nouns whose worth depends on how they came about."""
SCOPING = verbs("""
    affect amount apply assume await base blend bribe coerce combine compel concern consist count
    couple cover depend equal exist force frame include involve lack mean measure mix owe pair poll
    pool range refer rely remain require sample survey test turn use vary voice weight
""")
"""Verbs that tell how far, on what terms or in what sense something holds."""
OUTCOMES = verbs("""
    bring change collapse die dislike drop ease end enjoy escape find forfeit forgive free get give
    halve hate have lift like lose love lower miss overcome receive recover regain regret relax
    release return rule spare surrender survive switch wake
""")
"""After "and", these may undo what came before: "won the cup and lost it in the courts"."""
STANDINGS = nouns("""
    area attraction backdrop base beacon birthplace borough brand building business centrepiece
    conglomerate cooperative cornerstone corporation destination draw enclave event example favorite
    favourite feature fixture gateway gem giant gift hamlet haunt haven highlight hit home hub icon
    institution jewel landmark legacy lifeline link magnet mainstay marvel masterpiece memorial
    monument nation part place point presence project refuge relic reminder remnant retreat route
    ruin settlement shelter showpiece sight site source spot staple state stop stopover structure
    subsidiary survivor symbol territory township tradition tribute venue wonder
""")
"""What a place or a firm can be called without becoming another kind of thing."""
INCIDENTS = nouns("""
    attack bombing blast explosion crash collision accident disaster earthquake quake tremor
    aftershock tsunami storm flood fire eruption riot protest march rally strike raid shooting
    killing murder death arrest war battle ceremony funeral meeting summit conference talk election
    vote speech announcement hearing testimony release extradition resignation race match visit
    rescue search investigation inquiry
""")

# Who speaks, and of what

BODIES = nouns("""
    service office agency operator department center centre institute bureau crew team ministry
    board administration commission council company station engineer guard master chief
""")
"""Speakers that are neutral only where they run a public service."""
SPEAKERS = BODIES | nouns("""
    police official authority firefighter rescuer paramedic medic coastguard brigade survey
    observatory hospital forecaster meteorologist seismologist sheriff patrol airport utility
    coroner usgs noaa lifeguard ranger dispatcher museum library zoo port railway
""")
MOUTHPIECES = word_set("spokesman spokeswoman spokesperson")
PUBLIC_SERVICES = nouns("""
    airport ambulance aviation bus city civil coast coroner council county disaster district
    earthquake electricity emergency environment ferry fire flood forest forestry geological geology
    geophysical geophysics grid harbor harbour health highway hospital hurricane hydrological
    lifeboat local marine maritime met meteorological meteorology mountain municipal oceanic park
    police port power provincial rail railway regional rescue river road safety search seismic
    seismological seismology sheriff town traffic train transit transport transportation volcano
    volcanology water weather wildlife
""")
SPEAKER_FILLERS = word_set("""
    the a an national federal state public protection management and for of in 's ’s - u.s. us ( )
    has have
""")
PARTISANS = nouns("""
    rebel militant army military government regime opposition party campaign union defence defense
    security intelligence prosecutor attorney interior foreign embassy kremlin pentagon white troop
    force soldier missile rocket drone shell bomb airstrike strike attack raid gunman gunmen
    terrorist protester suspect officer custody prison jail enemy warplane journalist activist
    dissident prisoner detainee inmate migrant
""")
FORCES = VEHICLES | nouns("""
    fire blaze wildfire bushfire flame smoke explosion blast storm snowstorm thunderstorm gale wind
    hurricane typhoon cyclone tornado blizzard flood flooding floodwater water rain snow hail ice
    fog lightning earthquake quake tremor aftershock tsunami wave landslide mudslide rockfall
    avalanche eruption volcano lava ash river tide tree rock boulder debris crash collision
    derailment accident outage blackout cut leak main pipe collapse sinkhole landslip rockslide
    frost heatwave downpour rainstorm hailstorm sandstorm snowfall rainfall surge gust twister smog
    sleet drought inferno squall cloudburst
""")
"""Subjects that can do harm without being accused of it."""
ANIMALS = nouns("""
    bear bird bull cattle cow deer dolphin elephant elk fox goat herd horse moose pig seal
    shark sheep swan whale
""")
HAPPENINGS = verbs("""
    arrive begin break buckle burn burst capsize catch cave climb close collapse collide crash crest
    crumble depart derail die dock drift drop drown ease end erupt escape explode fall fill flood
    founder freeze ground halt happen jackknife land occur open overflow overturn peak plunge recede
    reopen restart resume return rise roll run rupture shut sink skid slide slip spin spread stall
    start stop stray subside survive swerve tip topple veer wander wash weaken
""")
"""What can befall anyone, when the verb has no object."""
BEFALLING = HAPPENINGS | IMPACTS
CROWDS = word_set("""
    residents villagers passengers families people tourists guests pupils campers households homes
""")
ESCAPES = word_set("left fled escaped evacuated returned sheltered spent suffered")
"""What a crowd does in an emergency, to no one's discredit."""
RESCUERS = nouns("""
    firefighter rescuer paramedic crew team lifeboat ambulance helicopter diver engineer worker
    volunteer coastguard medic technician tug plough plow
""")
RESCUES = verbs("""
    airlift bring clear contain evacuate extinguish find fix free lift locate mend pick pull pump
    put reach recover refloat remove reopen repair replace rescue restore save search tow treat
    winch
""")
JUDGEMENTS = nouns("""
    because due owing result cause fault faulty blame negligence negligent neglect reckless drunk
    drunken drink alcohol drug speeding stolen illegal unlicensed unsafe defective poor bad good
    safe deliberate arson sabotage murder suicide crime failure lack thanks overloaded careless
    needless best worst great terrible excellent success disgrace i we me us my our you your well
    than time schedule budget too purpose bribe
""")
PLAIN_ADVERBS = word_set(
    "shortly early nearly approximately roughly partly seriously slightly safely"
)

# Fixed forms

MARKERS = frozenset(
    tuple(phrase.split("_"))
    for phrase in word_set("""
    but and yet however meanwhile also moreover furthermore additionally nevertheless nonetheless
    still plus besides anyway indeed separately likewise similarly incidentally further so
    in_addition in_fact in_contrast by_contrast on_the_other_hand by_the_way what_is_more
    at_the_same_time as_a_result consequently therefore in_turn in_other_news in_short conversely
    interestingly finally lastly on_top_of_that in_a_separate_development in_the_end remarkably
    notably in_any_case what_'s_more even_so that_said of_course after_all and_yet
    in_other_developments in_a_related_development accordingly hence thus all_the_same
    in_any_event in_particular in_summary in_conclusion as_it_happens on_the_contrary
    """)
)
TIME_ZONES = word_set("bst cdt cest cet cst edt est et gmt jst local mdt mst pdt pst utc")
UNITS = TIME_ZONES | nouns("""
    $ - . / a.m. about acre am approximately around billion bn c celsius centimeter centimetre cm
    degree dollar eur euro f fahrenheit feet foot ft g gallon gbp gram h ha hectare in inch kg kilo
    kilogram kilometer kilometre km km/h kmh knot kph lb liter litre m meter metre mi mile
    millimeter millimetre million mm mph nearly noon ounce oz p.m. pm pound roughly some sq square
    time ton tonne us us$ usd yard yen £ ¥ ° €
""")

LABELS = nouns("""
    advertisement after allegation analysis answer awful before beware caution claim clarification
    comment con correction d dem draft edit editorial example excellent fact fake false fema fifa
    forecast goal great hamas hypothesis important isis lawsuit love myth nasa nato noaa not note
    now opec opinion photo plan please poll prediction pro proposal question r related rep report
    review rumor rumour satire scenario source spoiler sponsored study survey terrible then theory
    tip true uefa unesco unicef update updated verdict video wanted warning watch witness
""")
"""Words that head a sentence as a dateline does, but say how to take it."""
OPINIONS = CHARGES | word_set("should must ought lied lies lying liar stole corrupt disgrace")
RANKINGS = nouns("score scorer point vote seat goal run rank chapter page section room")
"""Beside these, a number after a name may be no age."""
