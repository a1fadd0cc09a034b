# Everyday English, so that extract can tell "Summer" from "Sumner" and a noun phrase from a clause.
# Each list item holds several words, parted by spaces. Regular inflections are implied.

# Never begin a name, and never stand in a concept.
function_words:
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
  - yes yeah yep yup nope ok okay oh ah aw aww wow whoa woah hey hi hello bye goodbye please thanks thank thx cheers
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
  - correspond create cut decide declare decode define delete deliver demonstrate denote deny depend derive describe
  - deserve destroy detect determine develop die differ disable disclose discover discuss distribute divide drink earn
  - eat eliminate emerge employ enable enclose encounter encourage engage enhance enjoy ensure enter establish evaluate
  - examine exceed exclude execute exist expand expect explain explore expose extend fail feed feel fetch fill find
  - finish fit follow forget gather generate get give go grow guess handle happen hate hear help hesitate hide hire
  - hold hope identify ignore illustrate imagine implement imply impose improve include incorporate incur indicate
  - inform initialise initialize insert inspire install intend introduce investigate invite invoke involve join keep
  - kill know learn leave lend let lie listen live locate look lose love maintain make manage marry mean meet mention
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
  - similar simple small smaller special specific subsequent sufficient suitable super sure sweet terrible third tough
  - true false typical unable useful usual valid various whole wonderful worse worst worth wrong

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
  - weekend word work world www year zero high low long short full free general common real single open local

# Other everyday words. Alone, with a capital, they are not a name unless the pile says that they are.
common_words:
  - absence abstract abuse academic accident accord accuracy accurate achievement acid acquisition active actor actress
  - acute administration administrator admission adult advance adventure advertising advice affair afraid afternoon age
  - agency agenda agent aggregate agreement agriculture aid aim air aircraft airline airport alarm album alcohol alert
  - algorithm alive alliance alternative amendment analysis analyst ancient anger angle angry animal anniversary annual
  - apartment apology appeal appearance application appointment approval architect architecture archive arm army
  - arrangement arrest arrival art artist assembly assessment asset assignment assistance assistant association
  - assumption athlete atmosphere attachment attack attendance attendee attitude attorney attribute audience audio audit
  - auditor authority auto automatic autumn average award aware baby bag balance ball ban band bank bar bass bath battery
  - battle beach beauty bed bedroom beer behavior behaviour belief benefit bet bid bike biography biology bird birth
  - birthday black block blog blood blue board boat body bomb bond bone bonus book boot border boss bottle boundary box
  - boy brain branch brand bread break breakfast bridge bright broad broadcast broken brother browser budget buffer bug
  - build building burn bus business button buyer byte cabinet cable cache cake calendar calm camera camp campaign campus
  - cancer candidate cap capability capacity capital captain car carbon card care career careful carrier cash cast cat
  - caution cell census center central centre century ceremony certificate chain chair chairman challenge champion
  - championship channel character characteristic charge charity chart chat cheap cheese chemical chemistry chicken chief
  - child childhood children chip chocolate church circle circuit citizen city civil claim classic classical clause clean
  - click client climate clinic clock clothes cloud club coach coal coast coffee cold colleague collection college color
  - colour combination comedy comfort command commander commerce commercial commission commit commitment committee
  - communication community company comparison compatibility compensation competition complaint complex compliance
  - component composer computer concern concert conference confidence confidential configuration conflict connection
  - consequence constant construction consumer contact contest contract contractor contrast contribution control
  - controller convention conversation conversion cook cooperation core corner corporate corporation cost council counsel
  - count counter country county court cousin cover craft crash cream creation creative credit crew crime criminal crisis
  - critic critical criticism cross crowd cultural culture cup currency custom customer cycle daily damage dance danger
  - dark database daughter dead deadline deal dealer death debate debt debug decade decision declaration decline deep
  - defeat defence defense delay delicious delivery demand democracy demographic density dentist department deposit depth
  - deputy descriptor design designer desk dessert destination developer development device diagram diet digital dinner
  - direct director directory dirty disaster disc discount discovery disease dish disk display dispute distance
  - distribution district diversity dividend division doctor documentation dog dollar domain domestic door double doubt
  - download draft drama draw dream dress drive driver drop drug drum dry dual duration duty dynamic earnings earth east
  - eastern economic economy edge edit edition editor education effective efficiency efficient egg election electric
  - electricity electronic emergency employee employer employment empty enemy energy engine engineer engineering
  - enterprise entertainment entity entrance environment episode equal equation equipment equity era escape essay
  - essential estate estimate evening evidence evolution exact exam examination exception exchange executive exercise
  - exhibition exit expansion expense expensive experiment expert explanation export express expression extension
  - external eye face facility faculty failure fair faith fall family famous fan farm farmer fashion fast fat father
  - fault fear federal fee feedback feet female festival fiction fight film filter finance financial fire firm firmware
  - fiscal fish fix flag flat fleet flight floor flow flower fly focus food foot football force forecast foreign forest
  - formal formation formula forum forward foundation founder frame framework freedom frequency fresh friend friendly
  - front fruit fuel fund funding furniture gain gallery game gap garden gas gate gender generation generic genre
  - geography gift girl glass global gold golf goods goodwill governance government governor grade graduate grand grant
  - graph graphic grass green greeting gross ground growth guarantee guard guest guidance guide guideline guitar gun hair
  - hall handler hang hardware harm head header headquarters health healthy heart heat heavy height hell heritage hero
  - highlight highway hill hint historian historic historical history hit hole holiday home honest honor honour horse
  - hospital host hot hotel house household housing human hunt hurt husband ice ideal identity ill illness immediate
  - impact implementation import importance improvement incident income independence independent individual industrial
  - industry inflation influence info infrastructure initial initiative injury inner innovation inquiry inspection
  - installation institute institution instruction instrument insurance integration intelligence interface interior
  - internal international internet interrupt interview invalid invasion inventory investigation investment investor
  - invitation invoice iron island job joint joke journal journalist journey joy judge judgment jump junior jury justice
  - kernel keyboard kid king kitchen knowledge lab label labor laboratory labour lady lake land landscape language laptop
  - launch law lawyer lay layer layout lead leader leadership league lease lecture leg legacy legal legend legislation
  - lesson letter liability library licence license lift light limitation liquid literature load loan location lock log
  - logic loop loss luck lunch lyric machine magazine magic mail maintenance major majority male man management manager
  - manual manufacturer map margin marine market marketing marriage mask mass massive master match material math
  - mathematics maximum mayor meal measure measurement meat mechanism medal media medical medicine medium meeting
  - membership memo memory men mental menu merger metal migration mile military milk mind minimum minister ministry minor
  - minority mirror mission mistake mix mobile model modern module mom money monitor monthly moon mother motion motor
  - mount mountain mouse mouth movement movie mum murder museum music musical musician mystery narrow nation national
  - native natural navy negative neighbor neighborhood neighbour net network news newspaper node noise noon north
  - northeast northern northwest notable notification novel nuclear null nurse objective obligation observation occasion
  - ocean odd office officer official offset oil online opening opera operation operator opinion opponent opportunity
  - opposition orange ordinary organisation organization origin outcome outline outlook outstanding owner ownership pace
  - pack package packet pain paint painter painting panel parallel parent park parking parliament partial participant
  - partner partnership party pass passage passenger passion password patch patent path patient pattern payment peace
  - peak penalty pension percentage performance permanent permission permit personal personnel perspective pet phase
  - philosophy phone photograph photographer photography physical physics piano pilot pin pipe pizza plain plane planet
  - plant plastic plate platform play player pleasure plenty plot poem poet poetry pointer police policy political
  - politician politics poll pollution pool poor pop popular population port positive post potential poverty power
  - powerful practical practice prayer premium preparation presence presentation president press pressure price pride
  - priest primary prime principal principle print priority prison privacy private prize pro probability procedure
  - processor producer product production profession professional professor profile profit program programme progress
  - project promise promotion proof property proposal protection protest protocol provider province provision public
  - publication publisher pull pump pupil purchase pure push quality quantity queen query queue quick quiet quote race
  - radio rail railway rain random rank rapid rare rate rating ratio raw reaction reader reality rear receipt reception
  - recipe recognition recommendation record recovery red reduction reform region regional register registration regular
  - regulation relation relationship relative release relief religion religious reminder remote rent repair replacement
  - reporter representative reputation rescue research researcher reservation reserve reset resident residential
  - resistance resolution resort resource response responsibility responsible restaurant restriction resume retail
  - retirement revenue reverse review revision revolution rice rich ride ring rise risk river road rock roll roof room
  - root rough round route routine royal rude rule rural sad safe safety salad salary sale salon salt sample sand save
  - scale scan scene schedule scheme scholar school science scientific scientist scope score screen script sea search
  - season seat secondary secret secretary sector secure security seed segment selection self seller senior sensor
  - sentence separate sequence serial series serious server service session settlement setup severe sex shame shape
  - shareholder sharp sheet shell shift ship shock shoe shoot shop shopping shot sick sight sign signal signature silver
  - singer sister site skill skin sky sleep slide slot slow smart smile smoke snow soccer social society socket soft
  - software soil soldier solid solo solution son song soul soup south southeast southern southwest space speaker
  - specialist species specification speech speed spirit split sponsor sport spot spread spring square stable stack
  - stadium staff stage standard star statement static station statistic steel stick stock stone storage store storm story
  - straight strange strategic strategy stream street strength stress strike string strong student studio style success
  - successful sugar suggestion suit suite summer sun supplier supply surface surgery surprise survey suspect swim switch
  - symbol symptom synopsis syntax tag tail talent tank tape target taste tax tea teacher team technical technique
  - technology telephone television temperature template temple temporary tennis territory test theater theatre theme
  - theory therapy thin thread threat ticket tie timer tiny tip tired tone tool touch tour tourism tourist tournament
  - tower town toy trace track trade tradition traditional traffic train training transaction transfer transition
  - translation transport transportation travel treasury treatment treaty tree trend trial trick trigger trip troop
  - trouble truck trust truth tube tune twin ultimate uncle union unique universal universe university unknown update
  - upgrade upper urban urgent utility vacation valley variable variation vast vector vehicle vendor venture venue vet
  - vice victim victory video village violence virtual virus visa visible vision visitor visual vocal voice voltage volume
  - volunteer vote voter wage wake walk wall war warm warning warranty wash waste watch water wave weak wealth weapon
  - weather web website wedding weekly weight west western wet wheel white wide width wife wild wind window wine wing
  - winner winter wire wireless wise witness woman women wood worker workshop worldwide writer yard yellow young youth zone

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
