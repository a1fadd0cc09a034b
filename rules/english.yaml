# Everyday English, so that extract can tell "Summer" from "Sumner" and a noun phrase from a clause.
# Each list item holds several words, parted by spaces. Regular inflections are implied.

# Never begin a name, and never stand in a concept.
function_words:
  - notwithstanding
  - a an the this that these those some any no none every each either neither both all few many much more most
  - less least several such other others another same own one ones two three four five six seven eight nine ten
  - eleven twelve twenty thirty forty fifty hundred thousand million billion hundreds thousands millions billions
  - i me my mine myself we us our ours ourselves you your yours yourself he him his himself she her hers herself
  - it its itself they them their theirs themselves who whom whose which what whatever whoever whichever
  - someone somebody something anyone anybody anything everyone everybody everything nobody nothing
  - somewhere anywhere everywhere nowhere elsewhere here there where when why how whenever wherever whereas whereby
  - and or but nor so yet if unless because since although though while whilst whether than as until till once
  - about above across after against along alongside amid among amongst around at before behind below beneath beside
  - besides between beyond by despite down during except for from in inside into like near of off on onto opposite out
  - outside over past per plus through throughout to toward towards under underneath unlike up upon versus via vs
  - with within without according regarding concerning including following due prior pursuant
  - am is are was were be been being have has had having do does did done doing will would shall should can cannot
  - could may might must ought not n't isn aren wasn weren don doesn didn won wouldn couldn shouldn hasn haven
  - im ive dont cant wont didnt doesnt isnt thats whats lets gonna wanna gotta ca wo
  - also again ago ahead almost alone already altogether always anymore anyway apart aside away back else enough even
  - ever far forever further furthermore hence however indeed instead just later likewise maybe meanwhile moreover
  - never nevertheless nonetheless now often only otherwise overall perhaps quite rather seldom somehow sometimes
  - somewhat soon still then thereafter thereby therefore therein thereof thereto hereby herein hereof hereunder thus
  - today together tomorrow tonight too twice very well yesterday afterwards afterward regardless etc eg ie cf viz
  - yes yeah yep yup nope ok okay oh ah aw aww wow whoa woah woohoo yay hey hi hello bye goodbye please thanks thank thx cheers
  - sorry dear regards congrats congratulations hmm um ugh oops haha lol omg btw fyi asap imo ps re fw fwd cc bcc pm

# With a capital, one of these begins a sentence even where the full stop before it is missing.
sentence_openers:
  - This These Those That There Here It Its If When Where Why How What Which Who They We You He She My Our Your But So
  - However Also Please Thanks Thank Dear Hi Hello Regards Not Do Does Is Are Was Can Just Very Currently Then Yes P.S. PS
# Stay in lower case within a title.
small_words: [a an the and or but nor of for to in on at by as with from into over upon vs is]

# Mostly verbs: they end a concept in any form but the one in -ing.
verbs:
  - accept accompany accomplish achieve acknowledge acquire adapt add adjust admire admit adopt advise affect afford
  - agree allocate allow alter analyse analyze announce appear apply appoint appreciate approve argue arise arrange
  - arrive ask assess assign assist associate assume assure attach attend attract avoid await bear beat become begin
  - behave believe belong borrow bring buy calculate call cancel carry catch cause celebrate choose cite clarify
  - collect combine come compare compete compile complain comply compose comprise compute conclude conduct configure
  - confirm connect consider consist constitute construct consult contain continue contribute convert convince
  - correspond create cut decide declare decode define delete deliver demonstrate denote deny depend deploy derive describe
  - deserve destroy detect determine develop die differ disable disclose discover discuss distribute divide drink earn
  - eat eliminate emerge employ enable enclose encounter encourage engage enhance enjoy ensure enter establish evaluate
  - examine exceed exclude execute exist expand expect explain explore expose extend fail feed feel fetch fill find
  - finish fit follow forget gather generate get give go grow guess handle happen hate hear help hesitate hide hire
  - hold hope identify ignore illustrate imagine implement imply impose improve include incorporate incur indicate
  - inform initialise initialize insert inspire install intend introduce investigate invite invoke involve join keep
  - kill know learn leave lend let lie like listen live locate look lose love maintain make manage marry mean meet mention
  - miss modify move need notify obtain occur offer omit operate organise organize participate pay perform persuade
  - pick possess predict prefer prepare present preserve pretend prevent proceed produce promote propose protect prove
  - provide publish pursue put qualify raise reach read realise realize receive recognise recognize recommend recover
  - reduce refer reflect refuse regard reject relate rely remain remember remind remove repeat replace reply represent
  - require resolve respond restore retain retire retrieve reveal revise run satisfy say see seek seem select sell send
  - serve settle show sing sit solve speak specify spend stand start stay stop submit succeed suffer suggest suppose
  - surround survive take talk teach tell tend think throw treat try turn understand undertake use utilize vary verify
  - visit wait want wear welcome win wish wonder worry write
irregular_verbs:
  - arose ate became began begun bore born bought broke brought built came caught chose chosen drawn drew driven drove
  - eaten fallen fed fell felt flew forgot forgotten fought found gave given gone got gotten grew grown heard held hid
  - kept knew known laid led left lent lost made meant met paid ran risen said sang sat saw seen sent shown sold sought
  - spent spoke spoken stood struck sung taken taught thought threw thrown told took understood went wore worn
  - written wrote

# Adjectives that say nothing about a subject: they end a concept.
vague_words:
  - able actual additional amazing applicable appropriate approximate available awesome awful bad basic beautiful best
  - better big bigger brief busy certain clear close complete cool correct corresponding crazy current cute different
  - difficult earlier early easier easy entire excellent exciting existing extra fantastic favorite favourite fifth
  - final fine first former fourth fun funny glad good gorgeous great greater greatest happy hard helpful horrible huge
  - important impossible incredible inspiring interesting large larger largest last late latest latter likely little
  - lovely lucky main multiple necessary new next nice normal numerous obvious old older optional original particular
  - perfect possible present pretty previous proper proud ready recent relevant remaining respective second significant
  - similar simple small smaller starring special specific subsequent sufficient suitable super sure sweet terrible third tough
  - true false typical unable useful usual valid various whole wonderful worse worst worth wrong

# Those of them that often begin a name, as in "Great Yarmouth".
name_adjectives: [new old great greater big little first]

# May stand in a concept, but not as its last word.
adjectives:
  - absolute abstract academic accurate active acute adequate afraid alive ancient angry annual asleep automatic
  - average awake aware black blue brave bright broad broken brown calm careful central cheap civil clean cold comfy
  - common confident confidential consistent constant corporate cozy daily dark dead deep delicious dependent
  - digital direct dirty domestic double dry dual eastern efficient electric empty equal equivalent exact excited
  - expensive explicit external fair famous fast faster fat federal female fiscal flat foreign formal forward free
  - fresh friendly full general gentle global grand gray green grey gross healthy heavy high higher honest hot ideal
  - ill immediate implicit independent inner internal invalid joint junior legal local long longer loose loud low
  - lower major male marine massive maximum medium mental minimum minor mobile modern narrow native negative net
  - northern nuclear odd online open ordinary outstanding parallel permanent pink plain pleasant poor popular
  - positive primary prime private public pure purple quick quiet random rapid rare raw real rear red regular
  - relevant remote resilient rich rough royal rude rural sad safe secondary secure senior separate serious severe
  - sharp short shorter sick single slow smart smooth soft solid southern stable straight strange strong tall
  - temporary thick thin tight tiny tired total ultimate unique unknown upper urban urgent vast warm weak western
  - wet white wide wild wise worldwide yellow young

# Nouns too general to be a concept alone. They may stand in a longer one.
general_nouns:
  - ability access account act action activity addition address advantage amount answer appendix approach area argument
  - article aspect attempt attention author background base basis beginning bit bottom case category chance change
  - chapter check choice class code column comment concept conclusion condition content context copy copyright couple
  - course data date day default definition degree description detail difference direction discussion document effect
  - effort element email end entry error event example exhibit experience fact factor feature field fig figure file
  - folk form format function future goal group guy half hand hour http https idea image increase decrease index
  - information input instance interest introduction issue item key kind lack length level life limit line link list
  - lot manner matter member message method middle minute mode moment month morning name nature night note notice
  - number object option order output overview page pair paper paragraph parameter part people percent period person
  - photo picture piece place plan point portion position possibility problem process purpose quarter question range
  - reason reference report request requirement respect rest result return right role row section sense set setting
  - share side situation size sort sound source state status step structure study stuff subject summary support system
  - table task term text thing time title top topic total type unit usage user value variety version view way week
  - weekend word work world www year zero
  - bet blast break cause deal feeling glimpse heart impact look need peek reminder sign start thought try vibe wish

# Other everyday words. Alone, with a capital, they are not a name unless the pile says that they are.
common_words:
  - absence abuse accident accord accuracy achievement acid acquisition actor actress administration administrator
  - admission adult advance adventure advertising advice affair afternoon age agency agenda agent aggregate
  - agreement agriculture aid aim air aircraft airline airport alarm album alcohol alert algorithm alliance
  - alternative amendment analysis analyst anger angle animal anniversary apartment apology appeal appearance
  - application appointment approval architect architecture archive arm army arrangement arrest arrival art artist
  - assembly assessment asset assignment assistance assistant association assumption athlete atmosphere attachment
  - attack attendance attendee attitude attorney attribute audience audio audit auditor authority auto autumn award
  - baby bag balance ball ban band bank bar bass bath battery battle beach beauty bed bedroom beer behavior
  - behaviour belief benefit bet bid bike biography biology bird birth birthday block blog blood board boat body
  - bomb bond bone bonus book boot border boss bottle boundary box boy brain branch brand bread break breakfast
  - bridge broadcast brother browser budget buffer bug build building burn bus business button buyer byte cabinet
  - cable cache cake calendar camera camp campaign campus cancer candidate cap capability capacity capital captain
  - car carbon card care career carrier cash cast cat caution cell census center centre century ceremony certificate
  - chain chair chairman challenge champion championship channel character characteristic charge charity chart chat
  - cheese chemical chemistry chicken chief child childhood children chip chocolate church circle circuit citizen
  - city claim classic classical clause click client climate clinic clock clothes cloud club coach coal coast coffee
  - colleague collection college color colour combination comedy comfort command commander commerce commercial
  - commission commit commitment committee communication community company comparison compatibility compensation
  - competition complaint complex compliance component composer computer concern concert conference confidence
  - configuration conflict connection consequence construction consumer contact contest contract contractor contrast
  - contribution control controller convention conversation conversion cook cooperation core corner corporation cost
  - council counsel count counter country county court cousin cover craft crash cream creation creative credit crew
  - crime criminal crisis critic critical criticism cross crowd cultural culture cup currency custom customer cycle
  - damage dance danger database daughter deadline deal dealer death debate debt debug decade decision declaration
  - decline defeat defence defense delay delivery demand democracy demographic density dentist department deposit
  - depth deputy descriptor design designer desk dessert destination developer development device diagram diet
  - dinner director directory disaster disc discount discovery disease dish disk display dispute distance
  - distribution district diversity dividend division doctor documentation dog dollar domain door doubt download
  - draft drama draw dream dress drive driver drop drug drum duration duty dynamic earnings earth east economic
  - economy edge edit edition editor education effective efficiency egg election electricity electronic emergency
  - employee employer employment enemy energy engine engineer engineering enterprise entertainment entity entrance
  - environment episode equation equipment equity era escape essay essential estate estimate evening evidence
  - evolution exam examination exception exchange executive exercise exhibition exit expansion expense experiment
  - expert explanation export express expression extension eye face facility faculty failure faith fall family fan
  - farm farmer fashion father fault fear fee feedback feet festival fiction fight film filter finance financial
  - fire firm firmware fish fix flag fleet flight floor flow flower fly focus food foot football force forecast
  - forest formation formula forum foundation founder frame framework freedom frequency friend front fruit fuel fund
  - funding furniture gain gallery game gap garden gas gate gender generation generic genre geography gift girl
  - glass gold golf goods goodwill governance government governor grade graduate grant graph graphic grass greeting
  - ground growth guarantee guard guest guidance guide guideline guitar gun hair hall handler hang hardware harm
  - head header headquarters health heart heat height hell heritage hero highlight highway hill hint historian
  - historic historical history hit hole holiday home honor honour horse hospital host hotel house household housing
  - human hunt hurt husband ice identity illness impact implementation import importance improvement incident income
  - independence individual industrial industry inflation influence info infrastructure initial initiative injury
  - innovation inquiry inspection installation institute institution instruction instrument insurance integration
  - intelligence interface interior international internet interrupt interview invasion inventory investigation
  - investment investor invitation invoice iron island job joke journal journalist journey joy judge judgment jump
  - jury justice kernel keyboard kid king kitchen knowledge lab label labor laboratory labour lady lake land
  - landscape language laptop launch law lawyer lay layer layout lead leader leadership league lease lecture leg
  - legacy legend legislation lesson letter liability library licence license lift light limitation liquid
  - literature load loan location lock log logic loop loss luck lunch lyric machine magazine magic mail maintenance
  - majority man management manager manual manufacturer map margin market marketing marriage mask mass master match
  - material math mathematics mayor meal measure measurement meat mechanism medal media medical medicine meeting
  - membership memo memory men menu merger metal migration mile military milk mind minister ministry minority mirror
  - mission mistake mix model module mom money monitor monthly moon mother motion motor mount mountain mouse mouth
  - movement movie mum murder museum music musical musician mystery nation national natural navy neighbor
  - neighborhood neighbour network news newspaper node noise noon north northeast northwest notable notification
  - novel null nurse objective obligation observation occasion ocean office officer official offset oil opening
  - opera operation operator opinion opponent opportunity opposition orange organisation organization origin outcome
  - outline outlook owner ownership pace pack package packet pain paint painter painting panel parent park parking
  - parliament partial participant partner partnership party pass passage passenger passion password patch patent
  - path patient pattern payment peace peak penalty pension percentage performance permission permit personal
  - personnel perspective pet phase philosophy phone photograph photographer photography physical physics piano
  - pilot pin pipe pizza plane planet plant plastic plate platform play player pleasure plenty plot poem poet poetry
  - pointer police policy political politician politics poll pollution pool pop population port post potential
  - poverty power powerful practical practice prayer premium preparation presence presentation president press
  - pressure price pride priest principal principle print priority prison privacy prize pro probability procedure
  - processor producer product production profession professional professor profile profit program programme
  - progress project promise promotion proof property proposal protection protest protocol provider province
  - provision publication publisher pull pump pupil purchase push quality quantity queen query queue quote race
  - radio rail railway rain rank rate rating ratio reaction reader reality receipt reception recipe recognition
  - recommendation record recovery reduction reform region regional register registration regulation relation
  - relationship relative release relief religion religious reminder rent repair replacement reporter representative
  - reputation rescue research researcher reservation reserve reset resident residential resistance resolution
  - resort resource response responsibility responsible restaurant restriction resume retail retirement revenue
  - reverse review revision revolution rice ride ring rise risk river road rock roll roof room root round route
  - routine rule safety salad salary sale salon salt sample sand save scale scan scene schedule scheme scholar
  - school science scientific scientist scope score screen script sea search season seat secret secretary sector
  - security seed segment selection self seller sensor sentence sequence serial series server service session
  - settlement setup sex shame shape shareholder sheet shell shift ship shock shoe shoot shop shopping shot sight
  - sign signal signature silver singer sister site skill skin sky sleep slide slot smile smoke snow soccer social
  - society socket software soil soldier solo solution son song soul soup south southeast southwest space speaker
  - specialist species specification speech speed spirit split sponsor sport spot spread spring square stack stadium
  - staff stage standard star statement static station statistic steel stick stock stone storage store storm story
  - strategic strategy stream street strength stress strike string student studio style success successful sugar
  - suggestion suit suite summer sun supplier supply surface surgery surprise survey suspect swim switch symbol
  - symptom synopsis syntax tag tail talent tank tape target taste tax tea teacher team technical technique
  - technology telephone television temperature template temple tennis territory test theater theatre theme theory
  - therapy thread threat ticket tie timer tip tone tool touch tour tourism tourist tournament tower town toy trace
  - track trade tradition traditional traffic train training transaction transfer transition translation transport
  - transportation travel treasury treatment treaty tree trend trial trick trigger trip troop trouble truck trust
  - truth tube tune twin uncle union universal universe university update upgrade utility vacation valley variable
  - variation vector vehicle vendor venture venue vet vice victim victory video village violence virtual virus visa
  - visible vision visitor visual vocal voice voltage volume volunteer vote voter wage wake walk wall war warning
  - warranty wash waste watch water wave wealth weapon weather web website wedding weekly weight west wheel width
  - wife wind window wine wing winner winter wire wireless witness woman women wood worker workshop writer yard
  - youth zone

# Endings that mark an adjective, adverb or participle: such a word is never the head of a concept.
modifier_endings: [ly, ed, ous, ful, less, able, ible, ical, ional, ial, ual, ular, ive, ic]
# ... unless it is one of these.
nouns_with_modifier_endings:
  - archive assembly bed breed butterfly cable clinic credential critic derivative detective directive drive epidemic
  - executive fabric family feed incentive individual initiative logic magic manual material mechanic metric monopoly
  - music objective official pandemic panic perspective plastic professional republic seed speed statistic supply table
  - topic traffic trial tutorial variable vegetable

# Endings that mark an ordinary word, where one opens a sentence.
ordinary_endings: [ly, ed, ing, tion, tions, sion, sions, ment, ments, ness, ity, ities, ous, ful, less, able, ible,
                   ical, ional, ive, ize, ise, ance, ence, ism, ists]
