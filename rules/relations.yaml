# Typed relations. One holds when the words between two entities of a sentence match one of its patterns.
#
#   subject, object  the types that it may join; "name" is any of person, organization, place and other
#   forward          regular expressions for the words between, when the subject comes first
#   backward         the same, when the object comes first
#   strict           true if a name of unknown type will not do. Otherwise the relation gives it its type
#   name             the relation's type, where that is not its key
#
# The words between are put in lower case, and lose brackets with their content and the `lead` below.
# "He", "she", "it" or "the company" at the start of a sentence stands for what the document is about.
extensible: [relations]

# ", who was also", " and has recently"
lead: '(?:, ?)?(?:(?:who|which|that|and) )?(?:(?:is|was|are|were|has been|had been|has|have|had) )?(?:(?:also|now|then|later|currently|formerly|originally|first|still|recently) )?'
longest_gap: 90  # characters between the two

# A sentence that denies, supposes, obliges or foretells states no relation. These words do so anywhere before the
# second entity. Those that are also names ("May", "Will") count in lower case only.
unasserted: '(?x) n[''’]t\b | \b(?: may | will | no | can | (?i: not | never | neither | nor | none | cannot | if | unless
  | whether | until | assuming | suppose | provided,?\ (?:however|that) | in\ the\ event | in\ case | shall | should | would
  | could | might | must | den(?:y|ies|ied) | alleg\w+ | rumou?r\w* | false(?:ly)? | doubts? | claim(?:s|ed)\ that
  | (?:plans?|intends?|expects?|hopes?|proposes?)\ (?:to|that) ) | ^No )\b'
# ... and these after it.
condition: '\b(?:if|unless|provided that)\b'
# The verb after a name is not about it when one of these stands before the name.
preposition: '\b(?:an?|of|in|at|on|for|from|to|by|with|under|between|than|against) (?:the )?$'

relations:
  works_for:
    subject: [person]
    object: [organization, other]
    forward:
      - '(?:work(?:s|ed|ing)?|serve[sd]|employed|teaches|taught)(?: as [\w -]{3,40})? (?:for|at|by|with)'
      - joined|joins
      - '(?:an? |the )?(?:[\w-]+ ){0,3}(?:engineer|manager|employee|analyst|professor|researcher|officer|accountant|auditor|lawyer|scientist|teacher|editor|consultant|developer|designer|secretary|treasurer|spokes\w+|clerk|inspector|surveyor|cfo|cto|vice[ -]president) (?:at|of|for|with)'
    backward:
      - hired|employs|employed|appointed
      - '(?:''s )?(?:[\w-]+ )?(?:engineer|manager|employee|analyst|spokes\w+|officer|auditor),?'
  leads:
    subject: [person]
    object: [organization, place, other]
    forward:
      - leads|led|heads|headed|runs|chairs|chaired|manages|managed
      - '(?!.*\b(?:vice|deputy|assistant|associate|to|for|by|with|and the)\b)(?:the )?(?:[\w-]+ ){0,3}(?:ceo|chief executive(?: officer)?|president|chair(?:man|woman)?|head|(?:the|managing) director|leader|mayor|governor|prime minister) of'
    backward:
      - '(?:led|headed|run|chaired|managed) by'
      - '(?:''s )?(?:ceo|chief executive|president|chair(?:man|woman)?|leader),?'
  member_of:
    subject: [person, organization, place]
    object: [organization, other]
    forward: ['(?:an? |became an? )?(?:[\w-]+ ){0,2}(?:member|fellow) of', sits on]
  founded:
    subject: [person, organization]
    object: [organization, place, other]
    forward: ['(?:co-?)?founded|established|set up', '(?:an? |the )?(?:co-?)?founder of']
    backward: ['(?:an? [\w -]{3,50} )?(?:(?:co-?)?founded|established|formed|set up)(?: in \d{4})? by']
  created:
    subject: [person, organization]
    object: [other]
    forward: ['wrote|directed|composed|created|designed|developed|built|invented|produced|painted',
              '(?:an? |the )?(?:author|creator|designer|developer|inventor) of']
    backward:
      - '(?:(?:an?|the) [\w ,-]{3,60} )?(?:\w+ and )?(?:written|directed|composed|created|designed|developed|built|invented|produced|painted|manufactured)(?: and \w+)?(?: in \d{4})? by'
  maintains:
    subject: [person, organization]
    object: [other]
    forward: [maintains, '(?:an? |the )?maintainer of']
    backward: [maintained by]
  owns:
    subject: [name]
    object: [name]
    forward: ['owns|owned|acquired|acquires|bought|purchased|took over', 'completed (?:the|its) acquisition of']
    backward: ['(?:wholly[ -])?(?:owned|acquired|bought|purchased)(?: in \d{4})? by']
  part_of:
    subject: [organization, place, other]
    object: [organization, place, other]
    forward: ['(?:(?:an?|the) (?:[\w-]+ ){0,3})?(?:part|subsidiary|division|unit|branch|department|component|subsystem) of',
              'belong(?:s|ed) to']
    backward: ['comprises|consists of']
  located_in:
    subject: [organization, place, other]
    object: [place]
    forward:
      - '(?:an? [\w -]{3,50} )?(?:(?:located|situated|lies|stands) (?:in|at|on)|(?:based|headquartered) in)'
      - '(?:an?|the) (?:[\w-]+ ){0,3}(?:city|town|village|capital|district|county|region|suburb|port|island|river|school|university|company|municipality) (?:in|of)'
      - '(?:its )?headquarters in'
  within:
    name: located_in
    strict: true
    subject: [place]
    object: [place]
    forward: [in]
  lives_in:
    subject: [person]
    object: [place]
    forward: ['(?:live[sd]|living|settled|resides|grew up|based) in', moved to]
  born_in:
    subject: [person]
    object: [place, date]
    forward: ['born(?: (?:on |in )?[\w ,]{0,16}\d{4},?)? (?:in|at|on)']
  born_on: {name: born_in, subject: [person], object: [date], forward: [born]}
  died_in:
    subject: [person]
    object: [place, date]
    forward: ['died(?: (?:on |in )?[\w ,]{0,16}\d{4},?)? (?:in|at|on)']
  studied_at:
    subject: [person]
    object: [organization]
    forward: ['(?:studied|educated|trained)(?: \w+)? at', graduated from, attended]
  married_to:
    subject: [person]
    object: [person]
    forward: ['married(?: to)?', '(?:the )?(?:\w+ )?(?:wife|husband|spouse) of', '(?:''s|his|her) (?:wife|husband),?']
  child_of:
    subject: [person]
    object: [person]
    forward: ['(?:an? |the )?(?:\w+ )?(?:son|daughter|child) of', '(?:''s|his|her) (?:father|mother),?']
    backward: ['(?:the )?(?:father|mother) of', '(?:''s|his|her) (?:son|daughter),?']
  reports_to:
    subject: [person]
    object: [person, organization]
    forward: ['report(?:s|ed) to']
  works_with:
    subject: [person, organization]
    object: [person, organization]
    forward: ['(?:work(?:s|ed)|partnered|partners|collaborate[sd]|merged) with', 'signed an? (?:\w+ )?(?:contract|agreement|deal) with']
  supplies:
    subject: [organization, other]
    object: [name]
    forward: ['supplies|supplied', '(?:supplies|sells|delivers) [\w -]{3,40} to', '(?:an?|the) (?:\w+ )?supplier to']
    backward: [supplied by]
  audited:
    subject: [person, organization]
    object: [name]
    forward: [audited|audits|inspected]
    backward: ['(?:audited|inspected) by']
  depends_on:
    subject: [other]
    object: [other]
    forward: ['depends on|requires|relies on|uses|built on|based on|runs on']
  founded_on:
    subject: [organization, place, other]
    object: [date]
    forward: ['(?:an? [\w -]{3,50} )?(?:founded|established|formed|incorporated|opened|built) (?:in|on)']
  released_on:
    subject: [other]
    object: [date]
    forward: ['(?:released|published|launched|premiered) (?:in|on)']
  costs:
    subject: [name]
    object: [amount]
    forward: ['costs?|priced at|valued at|worth|sold for']

  # Bengali puts the verb last, so `then` must match the words after the second entity.
  born_in_bengali: {strict: true, name: born_in, subject: [person], object: [place, date], forward: ['.{0,40}'], then: '.{0,30}জন্ম'}
  died_in_bengali: {strict: true, name: died_in, subject: [person], object: [place, date], forward: ['.{0,40}'], then: '.{0,30}(?:মৃত্যুবরণ|মারা যান)'}
  located_in_bengali: {strict: true, name: located_in, subject: [organization, place, other], object: [place], forward: ['.{0,30}'], then: '.{0,25}অবস্থিত'}
  founded_on_bengali: {strict: true, name: founded_on, subject: [organization, place], object: [date], forward: ['.{0,20}'], then: '.{0,20}(?:প্রতিষ্ঠিত|স্থাপিত)'}
  leads_bengali:
    name: leads
    strict: true
    subject: [person]
    object: [organization, place]
    backward: ['(?:\S+ ){0,2}(?:সভাপতি|চেয়ারম্যান|মহাপরিচালক|পরিচালক|উপাচার্য|প্রধানমন্ত্রী|রাষ্ট্রপতি|গভর্নর|অধিনায়ক)(?: \S{1,8})?']
  works_for_bengali:
    name: works_for
    strict: true
    subject: [person]
    object: [organization]
    backward: ['(?:\S+ ){0,2}(?:কর্মকর্তা|অধ্যাপক|শিক্ষক|সচিব|সম্পাদক|গবেষক|প্রকৌশলী)(?: \S{1,8})?']
