# Rules of the summarize step.
extensible: []
