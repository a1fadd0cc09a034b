# General knowledge that widens a question. Add your own field's terms with `same+`, `similar+` or `related+`.
# A line lists phrases with commas between them. In `a, b > c, d`, only a and b lead to c and d.

# Words that frame a question rather than name its subject. They count for little, and may be missing.
framing:
  - kind kinds type types sort name named called tell explain describe give show list find mention mentioned say
  - said says know known think likely possible possibly considered usually typically generally currently recently
  - example examples thing things way ways something anything anyone someone happen happened happens
  - answer question based using according following given calculate compute please lists listed wrote
  - information details provided shown approximate roughly exactly defined define
  - like get got need want besides regarding available exist exists
# So do these beside a year, as in "at the end of fiscal 2021", and these after "this".
periods: [fiscal financial calendar fy year years end ended ending]
documents: [paper document report article file book contract agreement policy letter mail email study]

# The files of `glossaries/` that are used. Each applies only to the documents of its field.
glossaries: [accounting, contracts, privacy]

# The commonest English words after the stop words. Any text has some, so to share them with a question says little.
everyday:
  - time year people day man woman child life world school state family student group country problem hand part place
  - case week company system program work government number night point home water room mother father area money story
  - fact month lot right study book eye job word business issue side head house service friend power hour game line end
  - member law car city community team minute idea kid body back parent face level office door health person art war
  - history party result change morning reason research girl boy guy moment air teacher force education age policy process
  - music market sense nation plan college interest death experience effect class control care field development role
  - effort rate heart leader light voice wife husband mind price report decision son daughter view town road value action
  - model season society player record paper space ground form event matter center project activity star table court
  - situation cost industry figure street image phone picture piece land product news movie film north south east west
  - support step baby type attention tree source hair window period term date size amount total order rule goal food
  - go make take see come look use work try ask feel become leave put mean keep let begin seem help talk turn start
  - hear play run move live believe hold bring write provide sit stand lose pay meet include continue set learn lead
  - understand watch follow stop create speak read allow add spend grow open walk win offer remember love consider
  - appear buy wait serve die send expect build stay fall cut reach kill remain suggest raise pass sell require decide
  - pull return hope develop carry break receive agree hit produce eat cover catch draw choose cause join share enjoy
  - visit attend finish call born found held made took went came began won
  - good new first last long great little old big high different small large next early young important public bad able
  - best better sure free full special easy clear recent certain personal real main major common current local national
  - social political whole general similar second third one two three low late hard strong top favorite popular
  - largest biggest highest oldest now still even never always often together already later once well really far

# Two ways to write one thing.
same:
  # Places and offices
  - usa, united states, u.s.
  - uk, united kingdom, britain
  - eu, european union
  - un, united nations
  - ussr, soviet union
  - uae, united arab emirates
  - nyc, new york city
  - ww1, wwi, world war i, world war 1, first world war
  - ww2, wwii, world war ii, world war 2, second world war
  - ceo, chief executive
  - cfo, chief financial officer
  - cto, chief technology officer
  - coo, chief operating officer
  - vp, vice president
  - hr, human resources
  - hq, headquarters, head office
  - govt, government
  - dept, department
  # Everyday
  - who wrote > author
  - tv, television
  - mother, mom, mum
  - father, dad
  - grandmother, grandma, granny
  - grandfather, grandpa
  - child, kid
  - photo, photograph, picture, pic
  - film, movie
  - bike, bicycle
  - phone, telephone
  - email, e-mail
  - ad, advert, advertisement
  - km, kilometer
  - kg, kilogram
  - first, 1st
  - second, 2nd
  - third, 3rd
  - two, 2
  - three, 3
  - four, 4
  - five, 5
  - six, 6
  - seven, 7
  - eight, 8
  - nine, 9
  - ten, 10
  # Computing
  - config, configuration
  - docs, documentation
  - repo, repository
  - db, database
  - os, operating system
  - app, application
  - dir, directory, folder
  - auth, authentication
  - env, environment
  - param, parameter
  - spec, specification
  - max, maximum
  - min, minimum
  - info, information
  - ai, artificial intelligence
  - irq, interrupt
  - cpu, processor
  # Business
  - fy, fiscal year, fiscal
  - q1, first quarter
  - q2, second quarter
  - q3, third quarter
  - q4, fourth quarter
  - yoy, year over year, year on year
  - gdp, gross domestic product
  - vat, value added tax
  - nda, non-disclosure agreement
  - ipo, initial public offering
  - agm, annual general meeting, annual meeting
  - r&d, research and development
  - m&a, mergers and acquisitions

# Words that often stand for each other, and (after >) the commonest members of a kind.
similar:
  # Doing
  - buy, purchase, acquire
  - begin, start, launch, commence
  - end, finish, expire, terminate, conclude
  - stop, quit, cease, halt
  - make, create, build, produce
  - build, construct, erect
  - founded, establish, formed, founder
  - invent, devise, develop
  - discover, found
  - write, author, writer
  - publish, release
  - show, display, exhibit
  - win, victory, winner, champion
  - beat, defeat
  - die, death, dead, killed, passed away
  - born, birth, birthplace, birthday
  - marry, marriage, wedding, spouse, wife, husband
  - live, reside, home
  - located, location, situated
  - move, relocate
  - travel, trip, visit, journey, vacation, holiday
  - attend, participate, join, take part
  - help, assist, support, aid
  - fix, repair, mend, solve
  - choose, pick, select
  - choose, choice
  - decide, decision
  - suggest, recommend, advice, advise, tip
  - allow, permit
  - forbid, ban, prohibit
  - need, require
  - get, receive, obtain
  - delete, remove, erase
  - change, modify, alter
  - check, verify, inspect
  - increase, rise, grow, growth
  - decrease, decline, fall, drop, reduce
  - love, enjoy
  - learn, study
  - teach, teacher, instructor
  - speak, talk, speech
  - plan, intend
  - hurt, injury, injure
  - hire, employ, recruit
  - cause, reason, due to
  # Things
  - job, work, career, occupation, profession
  - employee, staff, worker, headcount, workforce
  - company, firm, business, corporation
  - customer, client
  - supplier, vendor
  - shop, store
  - cost, price, fee, charge
  - salary, wage, pay, compensation
  - revenue, sales, turnover
  - profit, earnings, income
  - debt, borrowings, loan
  - forecast, guidance, outlook, expect
  - lawsuit, litigation, legal proceedings
  - contract, agreement
  - deadline, due date
  - lease, rent, tenancy
  - problem, issue, trouble, difficulty, challenge
  - error, fault, bug, failure
  - goal, aim, purpose, objective
  - result, outcome, effect
  - method, technique, approach
  - award, prize, trophy
  - competition, contest, tournament
  - class, course, lesson, workshop
  - college, university
  - illness, disease, sick
  - doctor, physician
  - medicine, medication, drug
  - lawyer, attorney
  - car, vehicle, automobile
  - plane, airplane, aircraft
  - ship, boat, vessel
  - house, home, apartment
  - city, town
  - country, nation
  - population, inhabitants, residents
  - friend, buddy, pal
  - gift, present
  - book, novel
  - song, track, tune
  - exercise, workout, fitness, gym
  - speed, velocity
  - weight, weigh, mass
  - height, tall, high
  - length, long
  - width, wide
  - depth, deep
  - age, old
  - big, large, huge
  - biggest, largest, greatest
  - small, little, tiny
  - highest, tallest
  - oldest, earliest
  - fast, quick, rapid
  - main, primary, principal, major
  - happy, glad, joy
  - afraid, scared, fear
  # Kin
  - family, relative > mother, father, sister, brother, son, daughter, parent, child, aunt, uncle, cousin
  - parent > mother, father, mom, dad
  - sibling > brother, sister
  - child > son, daughter, baby

# What a passage on the subject is likely to hold.
related:
  - who wrote, who authored > author, written by, prepared by
