# Rule keys that an earlier release had, each with the reason why it went. A configuration may still set
# them: they are ignored, with a warning. A key is written from its file down, and covers all below it.

formats.encodings: chardet now chooses the encoding of a text file
formats.formats.pst.refuse: Outlook mailboxes are now read
formats.formats.pst.remedy: Outlook mailboxes are now read
notes_tags.companies: notes take their companies from rules.names.companies and rules.entities.known
notes_tags.cues.actor: notes take their people and companies from rules.entities.cues
notes_tags.cues.company: notes take their companies from rules.entities.cues
notes_tags.cues.person: notes take their people from rules.entities.cues
notes_tags.opening_verbs: a verb before a name is now known from rules.english.verbs
recall.weights.around: the signal did not help on question sets that were left out of the fit
recall.weights.asks: the signal did not help on question sets that were left out of the fit
recall.weights.introduces: the signal did not help on question sets that were left out of the fit
recall.weights.opening: the signal did not help on question sets that were left out of the fit
recall.weights.personal: the signal did not help on question sets that were left out of the fit
recall.weights.phrase: the signal did not help on question sets that were left out of the fit
recall.weights.phrase_near: the signal did not help on question sets that were left out of the fit
recall.weights.repeats_name: the signal did not help on question sets that were left out of the fit
recall.weights.unit: the signal did not help on question sets that were left out of the fit
recall.weights.whole_name: the signal did not help on question sets that were left out of the fit
